"""The syntax tree: a rulebook as written, before any name is looked up."""

from dsl.syntax.base import *
from dsl.syntax.components import *
from dsl.syntax.examples import *
from dsl.syntax.expressions import *
from dsl.syntax.rules import *
from dsl.syntax.statements import *
