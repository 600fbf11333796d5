/-- The global Markov property: `h` has each statement that holds in `G`. -/
def Markov [OrderedGroup R] (h : VarSet → R) (G : Graph) : Prop :=
  ∀ s : Statement, s.On N → Separated G s → Independent h s
