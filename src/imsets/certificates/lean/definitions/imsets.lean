/-- An imset, written as a sum: the entry `(c, S)` stands for `c · δ_S`, and `++` adds. -/
abbrev Imset := List (Int × VarSet)

def imset (entries : List (Int × List String)) : Imset := entries.map fun (c, S) => (c, set S)

/-- The value `u(T)`. -/
def value : Imset → VarSet → Int
  | [], _ => 0
  | (c, S) :: u, T => (if S = T then c else 0) + value u T

def scale (k : Int) (u : Imset) : Imset := u.map fun (c, S) => (k * c, S)

def minus (u v : Imset) : Imset := u ++ scale (-1) v

def Statement.imset (s : Statement) : Imset :=
  [(1, s.A ||| s.B ||| s.C), (1, s.C), (-1, s.A ||| s.C), (-1, s.B ||| s.C)]

/-- `u` is a sum of elementary imsets, repeats allowed, whose statements are all `allowed`. -/
def SumOf (allowed : Elementary → Prop) (u : Imset) : Prop :=
  ∃ es : List Elementary, (∀ e ∈ es, allowed e) ∧
    ∀ T, value u T = value (es.flatMap (·.statement.imset)) T

def Combinatorial (u : Imset) : Prop := SumOf (·.On N) u

def Structural (u : Imset) : Prop := ∃ k : Nat, 0 < k ∧ Combinatorial (scale k u)
