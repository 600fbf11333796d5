/-- `h` has each elementary statement about observed variables that holds in `G`, given the selected ones. -/
def Markov [OrderedGroup R] (h : VarSet → R) (G : Graph) (selected : VarSet) : Prop :=
  ∀ e : Elementary, e.On N → Separated G (e.statement.given selected) → Independent h e.statement
