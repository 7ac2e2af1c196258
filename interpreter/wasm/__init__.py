"""Translates a small subset of typed Python to WebAssembly, and runs it with wasmtime.

`host.py` is the way in. This file imports nothing, so that `intrinsics.py` loads quickly.
"""
