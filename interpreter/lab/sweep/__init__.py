"""A rulebook and some things to vary in; the same games at each mix of their values out.

`knobs` reads what to vary, a `bench` plays one mix, and `running` plays them all. `results` has the
data, and imports none of the rest but `knobs`.
"""
