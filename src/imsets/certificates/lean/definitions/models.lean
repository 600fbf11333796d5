/-- A model is a set of elementary statements. It has a statement if it has all of its parts. -/
def Has (M : Elementary → Prop) (s : Statement) : Prop := ∀ e : Elementary, e.PartOf s → M e

/-- In a rule, `⟨i, j, ks⟩` is the statement that `x i` is independent of `x j` given `L` and the `x k` for `k` in `ks`. -/
structure Pattern where
  (i j : Nat) (ks : List Nat)

def Pattern.at (p : Pattern) (x : List Nat) (L : VarSet) : Elementary :=
  ⟨x.getD p.i 0, x.getD p.j 0, setOf (p.ks.map (x.getD · 0)) ||| L⟩

/-- All of the premises give at least one of the conclusions. -/
structure Rule where
  (size : Nat) (premises conclusions : List Pattern)

/-- `x` lists distinct variables, and `L` is a set of other variables. -/
abbrev Rule.Fits (r : Rule) (x : List Nat) (L : VarSet) : Prop :=
  x.length = r.size ∧ x.Nodup ∧ Subset L N ∧ ∀ v ∈ x, N.testBit v ∧ ¬ L.testBit v

/-- `M` is symmetric, and obeys every instance of every rule. -/
def Closed (rules : List Rule) (M : Elementary → Prop) : Prop :=
  (∀ a b K, M ⟨a, b, K⟩ → M ⟨b, a, K⟩) ∧
  ∀ r ∈ rules, ∀ x L, r.Fits x L → (∀ p ∈ r.premises, M (p.at x L)) → ∃ p ∈ r.conclusions, M (p.at x L)

def elementary (a b : String) (K : List String) : Elementary := ⟨number a, number b, set K⟩
