; Every kind of definition, instruction and constant, in forms that LLVM 22 has.
source_filename = "everything.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm ".globl marker"

%outer = type { %"inner part", <{ i8, i32 }>, [2 x <3 x half>] }
%"inner part" = type { i16, ptr }
%unknown = type opaque

$shared = comdat any
$inline = comdat nodeduplicate

@shared = linkonce_odr hidden unnamed_addr constant [3 x i8] c"\\\22\FF", section ".nv_vars", comdat, align 2
@"température" = dso_local thread_local(initialexec) global %outer zeroinitializer, no_sanitize_address #2
@far = weak addrspace(1) externally_initialized global i8 -128, partition "p", code_model "large"
@elsewhere = external global %unknown
@perhaps = extern_weak dllimport global i32
@tentative = common local_unnamed_addr global i32 0, !note !1
@integers = private global { i1, i65, i200, i16, i16 } { i1 true, i65 -18446744073709551616, i200 1606938044258990275541962092341162602522202993782792835301375, i16 u0xFFFE, i16 s0x0F }
@floats = internal global { half, bfloat, float, float, double, x86_fp80, fp128, half } { half 0xH7C01, bfloat 0xR3F80, float 0x7FF4000020000000, float 0x36A0000000000000, double -1.500000e-300, x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL8469898CC51701B84000921FB54442D1, half 1.5 }
@mixed = global { <{ i8, i32 }>, <2 x i8>, [0 x i8], {}, ptr } { <{ i8, i32 }> <{ i8 undef, i32 poison }>, <2 x i8> splat (i8 3), [0 x i8] zeroinitializer, {} zeroinitializer, ptr null }
@inside = global ptr getelementptr inbounds nuw inrange(-2, 1) (i8, ptr @shared, i64 2)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @inside to i64), i64 ptrtoaddr (ptr @mixed to i64)) to i32)
@near = global ptr addrspacecast (ptr addrspace(1) @far to ptr)
@labels = global [2 x ptr] [ptr blockaddress(@control, %"a b"), ptr blockaddress(@control, %3)]
@llvm.used = appending global [1 x ptr] [ptr @floats], section "llvm.metadata"

@second = weak_odr protected alias i8, getelementptr (i8, ptr @shared, i64 1)
@again = alias i8, ptr @second
@chosen = ifunc void (), ptr @choose

declare !note !1 extern_weak cc 10 void @external(ptr noalias nofree readonly captures(address, ret: none) dereferenceable_or_null(4), ...) "key"="value"
declare i32 @personality(...)
declare void @mayThrow()
declare void @llvm.assume(i1)
declare i64 @llvm.read_register.i64(metadata)

define available_externally ptr @unused() memory(read, argmem: readwrite) uwtable(sync) {
  ret ptr null
}

define internal ptr @choose() prefix i32 1 prologue i8 -112 {
  ret ptr @mayThrow
}

define linkonce arm_aapcs_vfpcc noundef range(i32 0, 9) i32 @inline(i32 signext %a, float nofpclass(nan ninf sub) %x, ptr byval(%outer) align 8 %p, ptr initializes((0, 4), (8, 12)) %q) local_unnamed_addr #0 section ".text.hot" comdat align 16 gc "shadow-stack" !note !0 {
entry:
  %add = add nuw nsw i32 %a, 1
  %sub = sub nsw i32 %add, %a
  %mul = mul nuw i32 %sub, 3
  %udiv = udiv exact i32 %mul, 3
  %sdiv = sdiv i32 %udiv, -2
  %urem = urem i32 %sdiv, 5
  %srem = srem i32 %urem, 7
  %shl = shl nuw i32 %srem, 1
  %lshr = lshr exact i32 %shl, 1
  %ashr = ashr i32 %lshr, 1
  %and = and i32 %ashr, 255
  %or = or disjoint i32 %and, 256
  %xor = xor i32 %or, -1
  %fadd = fadd fast float %x, 1.0
  %fsub = fsub nnan ninf float %fadd, %x
  %fmul = fmul nsz arcp float %fsub, %x
  %fdiv = fdiv contract afn float %fmul, %x
  %frem = frem reassoc float %fdiv, %x
  %fneg = fneg nnan float %frem
  %trunc = trunc nuw nsw i32 %xor to i8
  %zext = zext nneg i8 %trunc to i64
  %sext = sext i8 %trunc to i128
  %fpext = fpext nnan float %fneg to double
  %fptrunc = fptrunc double %fpext to half
  %fptoui = fptoui half %fptrunc to i8
  %fptosi = fptosi double %fpext to i8
  %uitofp = uitofp nneg i8 %fptoui to float
  %sitofp = sitofp i8 %fptosi to fp128
  %ptrtoint = ptrtoint ptr %p to i16
  %ptrtoaddr = ptrtoaddr ptr %p to i64
  %inttoptr = inttoptr i64 %zext to ptr
  %bitcast = bitcast i64 %zext to <2 x float>
  %space = addrspacecast ptr %p to ptr addrspace(1)
  %icmp = icmp samesign ult i32 %a, 4
  %fcmp = fcmp nnan ult <2 x float> %bitcast, zeroinitializer
  %always = fcmp true float %x, %x
  %select = select nsz <2 x i1> %fcmp, <2 x float> %bitcast, <2 x float> <float 1.0, float undef>
  %freeze = freeze i1 %icmp
  %gep = getelementptr nusw %outer, ptr %p, i8 -1, i32 2, i128 %sext, i32 1
  %geps = getelementptr %outer, ptr %p, <2 x i32> <i32 0, i32 1>, <2 x i32> splat (i32 1)
  %lane = extractelement <2 x float> %select, i8 %trunc
  %lanes = insertelement <2 x float> %select, float %lane, i32 0
  %shuffle = shufflevector <2 x float> %lanes, <2 x float> poison, <3 x i32> <i32 3, i32 poison, i32 0>
  %whole = insertvalue %outer poison, i32 %a, 1, 1
  %part = extractvalue %outer %whole, 1, 1, !note !1
  ret i32 %part
}

define void @memory(ptr %p, i16 %n, ...) {
  %one = alloca i32, align 4
  %many = alloca %outer, i16 %n, align 64
  %plain = load volatile i32, ptr %p, align 1, !note !{!"in place"}
  %atomic = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store i32 %plain, ptr %one, align 4
  store atomic i32 %atomic, ptr %p release, align 4
  %old = atomicrmw volatile sub ptr %p, i32 1 monotonic, align 4
  %wrapped = atomicrmw uinc_wrap ptr %p, i32 1 acq_rel, align 4
  %larger = atomicrmw fmaximum ptr %p, float 1.0 seq_cst, align 4
  %pair = cmpxchg weak volatile ptr %p, i32 0, i32 1 syncscope("singlethread") acq_rel monotonic, align 4
  fence syncscope("singlethread") seq_cst
  %next = va_arg ptr %p, double
  musttail call void (ptr, i16, ...) @memory(ptr %p, i16 %n, ...)
  ret void
}

define i32 @control(i32, ptr) personality ptr @personality {
  switch i32 %0, label %3 [
    i32 1, label %"a b"
    i32 -1, label %"a b"
  ]

3:
  indirectbr ptr %1, [label %"a b"]

"a b":
  %4 = phi i32 [ 7, %2 ], [ %0, %3 ], [ 7, %2 ]
  notail call cc 10 void (ptr, ...) @external(ptr nonnull %1, i8 zeroext 1) #1
  %5 = tail call nnan float %1(float 1.0)
  call void @llvm.assume(i1 true) [ "align"(ptr %1, i64 8), "cold"() ]
  %6 = call i32 asm sideeffect alignstack inteldialect "mov $0, $1\0A", "=r,*m,~{memory}"(ptr elementtype(i32) %1)
  %7 = call i64 @llvm.read_register.i64(metadata !2)
  invoke void @mayThrow() to label %returned unwind label %threw

returned:
  callbr void asm "", "!i"() to label %fell [label %loop]

fell:
  br i1 false, label %loop, label %done

loop:
  br label %loop, !llvm.loop !3

threw:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %caught

done:
  ret i32 %4
  %self = add i32 %self, 1
  unreachable
}

attributes #1 = { cold nounwind }
attributes #0 = { alignstack=8 allocsize(0) "frame-pointer"="all" }
attributes #2 = { "bss-section"=".quiet" }

!named = !{!0, !1}

!0 = !{i32 1, !"a;b", null, ptr @shared} ; a comment
!1 = !{
  !0, ; another
  !{}
}
!2 = !{!"rsp"}
!3 = distinct !{!3}
