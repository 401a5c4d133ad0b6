; In the manner of clang 8: typed pointers, blocks numbered only in comments, and debug intrinsics.
target datalayout = "e-m:e-p:32:32-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7m-none--eabi"

%struct.node = type { %struct.node*, i32 (%struct.node*, ...)*, [3 x i16] }
%0 = type { i8 }

@0 = private unnamed_addr constant [3 x i8] c"hi\00", align 1
@head = common dso_local global %struct.node zeroinitializer, section ".NVM", align 4
@text = global i8* getelementptr inbounds ([3 x i8], [3 x i8]* @0, i32 0, inrange i32 1)
@bytes = alias i8, bitcast (%struct.node* @head to i8*)
@far = global %0 addrspace(1)* null

; Function Attrs: noinline nounwind
define dso_local void @copy(%struct.node* noalias sret, %struct.node* byval nocapture align 4, i32) #0 !dbg !4 {
  %4 = alloca i32, align 4
  %5 = bitcast i32* %4 to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* nonnull %5)
  call void @llvm.dbg.declare(metadata i32* %4, metadata !6, metadata !DIExpression()), !dbg !8
  %6 = call i32 bitcast (i32 (...)* @implicit to i32 (i32)*)(i32 %2), !dbg !8
  %7 = call i32 @llvm.objectsize.i32.p0i8(i8* %5, i1 false, i1 true)
  call void asm sideeffect "", "=*m,r"(i32* %4, i32 %6)
  br label %8

; <label>:8:                                      ; preds = %8, %3
  %9 = bitcast %struct.node* %0 to <2 x i32>*
  %10 = call <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>* %9, i32 4, <2 x i1> <i1 true, i1 false>, <2 x i32> undef)
  %11 = call i32 @llvm.experimental.vector.reduce.add.i32.v2i32(<2 x i32> %10)
  br i1 undef, label %8, label %12, !dbg !8, !llvm.loop !9

; <label>:12:                                     ; preds = %8
  ret void, !dbg !8
}

declare dso_local i32 @implicit(...) #1
declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture) #1
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare i32 @llvm.objectsize.i32.p0i8(i8*, i1, i1)
declare <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>*, i32, <2 x i1>, <2 x i32>)
declare i32 @llvm.experimental.vector.reduce.add.i32.v2i32(<2 x i32>)

attributes #0 = { noinline nounwind "no-frame-pointer-elim"="true" }
attributes #1 = { argmemonly nounwind readonly }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!strings = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, nameTableKind: None)
!1 = !DIFile(filename: "list.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{[3 x i8]* @0}
!4 = distinct !DISubprogram(name: "copy", scope: !1, file: !1, line: 3, type: !5, isLocal: false, isDefinition: true, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "count", scope: !4, file: !1, line: 4, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 4, column: 7, scope: !4)
; The loop was inlined, but its location does not say so.
!9 = distinct !{!9, !10}
!10 = !DILocation(line: 20, column: 3, scope: !11)
!11 = distinct !DISubprogram(name: "scan", scope: !1, file: !1, line: 19, type: !5, isLocal: true, isDefinition: true, unit: !0)
