"""Installing bundles CodeMirror with its licences, and goes on without it if it must."""

import json
import os
from pathlib import Path

import pytest

from interpreter.studio import BUNDLE, STATIC
from interpreter.studio.build_hook import STUDIO, StudioBundle

BUNDLING = STATIC.parent / "bundling"


def test_the_bundle_has_the_licence_of_each_package_beside_it():
    licences = BUNDLE.with_name("LICENCES.txt").read_text("utf-8")
    wanted = json.loads((BUNDLING / "package.json").read_text())["dependencies"].keys() - {
        "esbuild"
    }
    assert [name for name in wanted if f"node_modules/{name}\n" not in licences] == []


def test_the_lock_pins_every_package_and_names_no_registry():
    packages = json.loads((BUNDLING / "package-lock.json").read_text())["packages"]
    del packages[""]
    assert {("integrity" in each, "resolved" in each) for each in packages.values()} == {
        (True, False)
    }


@pytest.mark.parametrize("npm", [None, "#!/bin/sh\necho 'no network' >&2; exit 1\n"])
def test_a_missing_or_failing_npm_only_warns(npm, tmp_path, monkeypatch, capsys):
    (tmp_path / STUDIO / "bundling").mkdir(parents=True)
    if npm:
        Path(tmp_path, "npm").write_text(npm, encoding="utf-8")
        os.chmod(tmp_path / "npm", 0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    StudioBundle(str(tmp_path), {}, None, None, "", "wheel").initialize("standard", {})
    assert "plain text area" in capsys.readouterr().err
    assert not (tmp_path / STUDIO / "static").exists()
