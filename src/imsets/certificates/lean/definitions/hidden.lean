/-- `G` with a new vertex for each `a ↔ b`, which is a parent of just `a` and `b`. -/
def Graph.withBidirected (G : Graph) (edges : List (String × String)) : Graph :=
  let hidden := (edges.zipIdx names.length).flatMap fun ((a, b), parent) => [(number a, [parent]), (number b, [parent])]
  ⟨G.families ++ hidden, G.lines⟩

/-- The statement with the selected vertices added to its condition. -/
def Statement.given (s : Statement) (selected : VarSet) : Statement := ⟨s.A, s.B, s.C ||| selected⟩
