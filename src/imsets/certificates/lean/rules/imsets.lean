@[simp] theorem value_append (u v : Imset) (T) : value (u ++ v) T = value u T + value v T := by
  induction u with
  | nil => simp [value]
  | cons t u ih => simp [value, ih, Int.add_assoc]

@[simp] theorem value_scale (k) (u : Imset) (T) : value (scale k u) T = k * value u T := by
  induction u with
  | nil => simp [value, scale]
  | cons t u ih => simp only [scale] at ih; simp only [scale, List.map, value, ih]; split <;> simp [Int.mul_add]

theorem value_filter (p : VarSet → Bool) (u : Imset) (T) :
    value (u.filter (p ·.2)) T = if p T then value u T else 0 := by
  induction u with
  | nil => simp [value]
  | cons t u ih => by_cases t.2 = T <;> by_cases p t.2 <;> simp_all [value]

/-- Is `u` zero? Its entries are dealt into small heaps by the bits of a hash of their sets. -/
def cancels : Nat → Imset → Bool
  | _, [] => true
  | 0, u => u.all fun t => value u t.2 == 0
  | depth + 1, u =>
    cancels depth (u.filter fun t => (t.2 * 40503 % 1000003).testBit depth) &&
    cancels depth (u.filter fun t => !(t.2 * 40503 % 1000003).testBit depth)

theorem cancels_sound {depth} {u : Imset} (h : cancels depth u) (T) : value u T = 0 := by
  fun_induction cancels depth u with
  | case1 => rfl
  | case2 u =>
    by_cases listed : ∃ t ∈ u, t.2 = T
    · obtain ⟨t, m, rfl⟩ := listed
      simpa using List.all_eq_true.1 h t m
    · have := value_filter (· == T) u T
      rw [List.filter_eq_nil_iff.2 fun t m e => listed ⟨t, m, by simpa using e⟩] at this
      simpa [value] using this.symm
  | case3 depth u _ ih₁ ih₂ =>
    rw [Bool.and_eq_true] at h
    have one := (value_filter (fun S => (S * 40503 % 1000003).testBit depth) u T).symm.trans (ih₁ h.1)
    have two := (value_filter (fun S => !(S * 40503 % 1000003).testBit depth) u T).symm.trans (ih₂ h.2)
    cases bit : (T * 40503 % 1000003).testBit depth
    · simpa [bit] using two
    · simpa [bit] using one

def equal (u v : Imset) : Bool := cancels (u.length + v.length).log2 (minus u v)

theorem equal_sound {u v : Imset} (h : equal u v) (T) : value u T = value v T := by
  have := cancels_sound h T
  simp only [minus, value_append, value_scale] at this
  omega

theorem SumOf.zero {p} {u : Imset} (h : ∀ T, value u T = 0) : SumOf p u := ⟨[], by simp, h⟩

theorem SumOf.add {p} {u v w : Imset} (hu : SumOf p u) (hv : SumOf p v)
    (h : ∀ T, value w T = value u T + value v T) : SumOf p w := by
  obtain ⟨es, pe, he⟩ := hu
  obtain ⟨fs, pf, hf⟩ := hv
  exact ⟨es ++ fs, fun e m => (List.mem_append.1 m).elim (pe e) (pf e), by simp [h, he, hf]⟩

theorem SumOf.mono {p q : Elementary → Prop} {u} (h : SumOf p u) (pq : ∀ e, p e → q e) : SumOf q u :=
  h.imp fun _ h => ⟨fun e m => pq e (h.1 e m), h.2⟩

theorem SumOf.times {p} {u : Imset} (h : SumOf p u) : ∀ k : Nat, SumOf p (scale k u)
  | 0 => .zero (by simp)
  | k + 1 => (h.times k).add h (by simp [Int.add_mul])

theorem value_swap (A B C T) : value (Statement.imset ⟨A, B, C⟩) T = value (Statement.imset ⟨B, A, C⟩) T := by
  simp only [Statement.imset, value, Nat.or_comm B A]
  omega

/-- The chain rule: the members of `A` are taken one at a time. -/
theorem SumOf.chain {p} {A B C : Nat}
    (h : ∀ a, A.testBit a → SumOf p (Statement.imset ⟨2 ^ a, B, A % 2 ^ a ||| C⟩)) :
    SumOf p (Statement.imset ⟨A, B, C⟩) := by
  suffices ∀ i, SumOf p (Statement.imset ⟨A % 2 ^ i, B, C⟩) from mod_size A ▸ this (A.log2 + 1)
  have sign (S T : Nat) : (if S = T then -1 else 0 : Int) = -(if S = T then 1 else 0) := by split <;> rfl
  intro i
  induction i with
  | zero => exact .zero fun T => by simp only [Statement.imset, value, sign, Nat.pow_zero, Nat.mod_one, Nat.zero_or]; omega
  | succ i ih =>
    rw [mod_succ]
    split
    next m =>
      refine ih.add (h i m) fun T => ?_
      generalize A % 2 ^ i = X
      generalize 2 ^ i = Y
      have e₁ : Y ||| B ||| (X ||| C) = X ||| Y ||| B ||| C := by ac_rfl
      have e₂ : Y ||| (X ||| C) = X ||| Y ||| C := by ac_rfl
      have e₃ : B ||| (X ||| C) = X ||| B ||| C := by ac_rfl
      simp only [Statement.imset, value, sign, e₁, e₂, e₃]
      omega
    next => exact ih

theorem Statement.sumOf_parts {s : Statement} {V} (on : s.On V) : SumOf (·.PartOf s) s.imset := by
  obtain ⟨A, B, C⟩ := s
  refine .chain fun a ha => ?_
  suffices SumOf _ (Statement.imset ⟨B, 2 ^ a, A % 2 ^ a ||| C⟩) from
    this.imp fun _ h => ⟨h.1, fun T => (value_swap ..).trans (h.2 T)⟩
  refine .chain fun b hb => ⟨[⟨a, b, B % 2 ^ b ||| (A % 2 ^ a ||| C)⟩], ?_, fun T => ?_⟩
  · have ab : B.testBit a = false := disjoint_iff.1 on.1 a ha
    have ac : C.testBit a = false := disjoint_iff.1 on.2.1 a ha
    have bc : C.testBit b = false := disjoint_iff.1 on.2.2.1 b hb
    have ba : A.testBit b = false := disjoint_iff.1 (Nat.and_comm A B ▸ on.1) b hb
    refine List.forall_mem_singleton.2 ⟨ha, hb, subset_iff.2 fun v (m : C.testBit v) => by simp [m],
      fun (same : a = b) => by simp [same, ba] at ha, by simp [ha], by simp [hb], by simp [ab, ac],
      by simp [ba, bc], subset_iff.2 fun v => ?_⟩
    simp only [Nat.testBit_or, Nat.testBit_mod_two_pow, Bool.or_eq_true, Bool.and_eq_true]
    rintro (m | m | m) <;> simp only [m, true_or, or_true]
  · simpa [Elementary.statement] using value_swap ..

theorem Statement.sumOf {s : Statement} {V} (on : s.On V) : SumOf (·.On V) s.imset :=
  (s.sumOf_parts on).mono fun _ ⟨_, _, _, ne, a, b, na, nb, K⟩ =>
    have inside := subset_iff.1 on.2.2.2
    ⟨ne, inside _ a, inside _ b, na, nb, subset_iff.2 fun v m => inside v (subset_iff.1 K v m)⟩

/-- A weight and a statement. -/
structure Block where
  (weight : Nat) (A B C : VarSet)

def Block.statement (b : Block) : Statement := ⟨b.A, b.B, b.C⟩

def total (blocks : List Block) : Imset := blocks.flatMap fun b => scale b.weight b.statement.imset

def addsUp (blocks : List Block) (u : Imset) : Bool :=
  blocks.all (·.statement.On N) && equal u (total blocks)

theorem total_combinatorial : ∀ {blocks : List Block}, blocks.all (·.statement.On N) → Combinatorial (total blocks)
  | [], _ => .zero fun _ => rfl
  | b :: _, h => by
    rw [List.all_cons, Bool.and_eq_true] at h
    exact ((Statement.sumOf (of_decide_eq_true h.1)).times b.weight).add (total_combinatorial h.2)
      fun T => value_append ..

theorem combinatorial_of_sum {u} (blocks : List Block) (h : addsUp blocks u) : Combinatorial u := by
  rw [addsUp, Bool.and_eq_true] at h
  exact (total_combinatorial h.1).imp fun _ k => ⟨k.1, fun T => (equal_sound h.2 T).trans (k.2 T)⟩

theorem structural_of_sum {u} (k : Nat) (blocks : List Block) (h : 0 < k ∧ addsUp blocks (scale k u)) :
    Structural u := ⟨k, h.1, combinatorial_of_sum blocks h.2⟩
