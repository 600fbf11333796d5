/-- A model is a set of elementary statements. It has a statement if it has all of its parts. -/
def Has (M : Elementary → Prop) (s : Statement) : Prop := ∀ e : Elementary, e.PartOf s → M e

def elementary (a b : String) (K : List String) : Elementary := ⟨number a, number b, set K⟩

/-- A letter of a rule stands for one variable, or for any set of variables. -/
inductive Letter where
  | one | any

/-- `x` gives the letters disjoint parts of the set `free`. -/
def fits : List Letter → List VarSet → VarSet → Bool
  | [], [], _ => true
  | .one :: letters, S :: x, free => S = 2 ^ S.log2 && Subset S free && fits letters x (free ^^^ S)
  | .any :: letters, S :: x, free => Subset S free && fits letters x (free ^^^ S)
  | _, _, _ => false

/-- A statement in a rule. Each of its sets is a union of letters, given by their places. -/
structure Pattern where
  (A B C : List Nat)

def Pattern.at (p : Pattern) (x : List VarSet) : Statement :=
  let union (places : List Nat) := places.foldr (fun i S => x.getD i 0 ||| S) 0
  ⟨union p.A, union p.B, union p.C⟩

/-- All of the premises give all of the statements of some alternative. -/
structure Rule where
  (letters : List Letter) (premises : List Pattern) (alternatives : List (List Pattern))

/-- `x` is an instance of the rule: it fits, and leaves no statement with an empty side. -/
def Rule.instance (r : Rule) (x : List VarSet) : Bool :=
  fits r.letters x N && (r.premises ++ r.alternatives.flatten).all fun p => (p.at x).A != 0 && (p.at x).B != 0

/-- `M` is symmetric, and obeys every instance of every rule. -/
def Closed (rules : List Rule) (M : Elementary → Prop) : Prop :=
  (∀ a b K, M ⟨a, b, K⟩ → M ⟨b, a, K⟩) ∧
  ∀ r ∈ rules, ∀ x, r.instance x → (∀ p ∈ r.premises, Has M (p.at x)) →
    ∃ alternative ∈ r.alternatives, ∀ p ∈ alternative, Has M (p.at x)
