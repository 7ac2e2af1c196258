"""The bundled rulebooks, as `.rules` files beside this one."""
