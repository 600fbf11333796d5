/-- A totally ordered abelian group, such as the integers, the rationals or the reals. In Lean's own
library `IntModule` is an abelian group with its multiples `k • x`, and `OrderedAdd` says that
`x ≤ y ↔ x + z ≤ y + z`. -/
class OrderedGroup (R : Type) extends Lean.Grind.IntModule R, LE R, Std.IsLinearOrder R, Lean.Grind.OrderedAdd R

instance : OrderedGroup Int := {}

def Submodular [OrderedGroup R] (V : VarSet) (h : VarSet → R) : Prop :=
  ∀ S T, Subset S V → Subset T V → h (S ||| T) + h (S &&& T) ≤ h S + h T

/-- If `h` is entropy, this says that `I(A; B | C) = 0`. -/
abbrev Independent [OrderedGroup R] (h : VarSet → R) (s : Statement) : Prop :=
  h (s.A ||| s.B ||| s.C) + h s.C = h (s.A ||| s.C) + h (s.B ||| s.C)

/-- The sum of `u(S) · h(S)`. -/
def dot [OrderedGroup R] (h : VarSet → R) : Imset → R
  | [] => 0
  | (c, S) :: u => c • h S + dot h u
