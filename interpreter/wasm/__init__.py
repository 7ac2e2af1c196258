"""Translates a small subset of typed Python to WebAssembly, and runs it with wasmtime.

It knows nothing of cards. docs/dev/wasm.md describes the subset.
"""
