/-- The standard imset of a DAG that lists each variable once. -/
def Graph.standard (G : Graph) : Imset :=
  [(1, N), (-1, 0)] ++ G.families.flatMap fun (v, parents) => [(1, setOf parents), (-1, setOf (v :: parents))]
