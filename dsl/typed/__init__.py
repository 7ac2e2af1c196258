"""The typed form: a rulebook with every name resolved and every setting folded in.

Use it as `from dsl import typed`. It is plain frozen data, with no behaviour.
"""

from dsl.typed.base import *
from dsl.typed.components import *
from dsl.typed.examples import *
from dsl.typed.expressions import *
from dsl.typed.program import *
from dsl.typed.rules import *
from dsl.typed.statements import *
