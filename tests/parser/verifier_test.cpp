// One case for each rule. In each text, `^` marks where the message must point.
#include "ir/verifier.h"
#include "tests/parser/support.h"

#include <gtest/gtest.h>

namespace brownout::test {
namespace {

void expectInBody(std::string_view body, std::string_view message) {
  expectRefusal(fmt::format("%opaque = type opaque\n"
                            "define void @f(i32 %i, float %x, ptr %p, i1 %b, <2 x i8> %v, {{ i8 }} %s) {{\n"
                            "entry:\n{}\nret void\n}}\n",
                            body),
                message);
}

TEST(Verifier, Arithmetic) {
  expectInBody("add float ^%x, %x", "add needs integers here, not float");
  expectInBody("fmul i32 ^%i, %i", "fmul needs floating-point values here, not i32");
  expectInBody("fneg ptr ^%p", "fneg needs a floating-point value here, not ptr");
  expectInBody("add i64 1, ^%i", "%i has the type i32, not i64");
  expectInBody("^and nsw i32 %i, 1", "and cannot be 'nsw'");
  expectInBody("icmp eq float ^%x, %x", "icmp needs integers or pointers here, not float");
  expectInBody("fcmp ^slt float %x, %x", "fcmp has no predicate 'slt'");
  expectInBody("select i32 ^%i, i8 1, i8 2", "select needs i1, or an i1 for each element, here, not i32");
  expectInBody("select i1 %b, i8 1, i16 ^2", "select needs i8 here, not i16");
  expectInBody("^select i1 %b, i8 1", "select takes 3 operands, not 2");
}

TEST(Verifier, Casts) {
  const char* const casts[][3] = {
      {"trunc", "i8", "i8"},          {"zext", "i16", "i8"},          {"sext", "<2 x i8>", "i16"},
      {"fptrunc", "float", "double"}, {"fpext", "half", "bfloat"},    {"fptosi", "i8", "i8"},
      {"uitofp", "float", "float"},   {"ptrtoint", "i8", "i8"},       {"ptrtoaddr", "ptr", "i8"},
      {"inttoptr", "ptr", "ptr"},     {"bitcast", "ptr", "i64"},      {"bitcast", "i8", "i16"},
      {"bitcast", "{}", "{}"},        {"addrspacecast", "ptr", "ptr"}};
  for (const auto& [opcode, from, to] : casts)
    expectInBody(fmt::format("^{} {} undef to {}", opcode, from, to),
                 fmt::format("{} cannot convert {} to {}", opcode, from, to));
}

TEST(Verifier, VectorsAndAggregates) {
  expectInBody("extractelement i32 ^%i, i32 0", "extractelement needs a vector here, not i32");
  expectInBody("extractelement <2 x i8> %v, float ^%x",
               "extractelement needs an integer index here, not float");
  expectInBody("insertelement <2 x i8> %v, i32 ^%i, i32 0", "insertelement needs i8 here, not i32");
  expectInBody("^shufflevector <2 x i8> %v, <2 x i8> %v, <1 x i32> <i32 4>",
               "the mask selects element 4, but the two vectors have 4");
  expectInBody("shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i8> ^%v",
               "the mask of a shufflevector must be a vector of i32 literals");
  expectInBody("^extractvalue { i8 } %s, 1", "{ i8 } has no member 1");
  expectInBody("insertvalue { i8 } %s, i32 ^%i, 0", "insertvalue needs i8 here, not i32");
}

TEST(Verifier, Addresses) {
  expectInBody("getelementptr i8, i32 ^%i", "getelementptr needs a pointer here, not i32");
  expectInBody("^getelementptr %opaque, ptr %p, i32 1",
               "getelementptr needs a type with a size, not %opaque");
  expectInBody("getelementptr i8, ptr %p, float ^%x", "getelementptr needs an integer index here, not float");
  expectInBody("getelementptr i8, ptr %p, i32 0, i32 ^0", "i8 has no members to index");
  expectInBody("getelementptr { i8 }, ptr %p, i32 0, i32 ^%i",
               "an index into a struct must be an i32 constant");
  expectInBody("getelementptr { i8 }, ptr %p, i32 0, i32 ^-1", "{ i8 } has no member -1");
  expectInBody("getelementptr i8, <3 x ptr> undef, <2 x i8> ^%v",
               "getelementptr needs a vector as long as the others here, not <2 x i8>");
}

TEST(Verifier, Memory) {
  expectInBody("^alloca void", "alloca needs a type with a size, not void");
  expectInBody("alloca i8, float ^%x", "alloca needs an integer count here, not float");
  expectInBody("load i8, i32 ^%i", "load needs a pointer here, not i32");
  expectInBody("^load [2 x %opaque], ptr %p", "load needs a type with a size, not [2 x %opaque]");
  expectInBody("store ptr %p, i32 ^%i", "store needs a pointer here, not i32");
  expectInBody("^%r = store i8 0, ptr %p", "this store has no result to name");
  expectInBody("^load atomic i8, ptr %p, align 1",
               "an atomic load needs the word 'atomic', an ordering and an alignment");
  expectInBody("^load atomic i8, ptr %p release, align 1", "load cannot have the ordering 'release'");
  expectInBody("^store atomic i1 %b, ptr %p release, align 1",
               "an atomic access needs a scalar of 1, 2, 4, 8 or more bytes, not i1");
  expectInBody("atomicrmw fadd ptr %p, i32 ^%i seq_cst",
               "atomicrmw needs a floating-point value here, not i32");
  expectInBody("atomicrmw ^mul ptr %p, i32 %i seq_cst", "atomicrmw has no operation 'mul'");
  expectInBody("cmpxchg ptr %p, i32 %i, i8 ^0 seq_cst seq_cst", "cmpxchg needs i32 here, not i8");
  expectInBody("^cmpxchg ptr %p, i8 0, i8 0 seq_cst release", "cmpxchg cannot have the ordering 'release'");
  expectInBody("^fence monotonic", "fence cannot have the ordering 'monotonic'");
}

TEST(Verifier, Calls) {
  expectInBody("^call void (i8) %p()", "this call passes 0 arguments, but its type is void (i8)");
  expectInBody("call void (i8, ...) %p(i32 ^%i)", "call needs i8 here, not i32");
  expectInBody("call void ^%i()", "%i has the type i32, not ptr");
  expectInBody("^call void %p(ptr byval(%opaque) %p)", "byval needs a pointer to a type with a size");
  expectInBody("call void %p(ptr ^byval %p)", "byval needs a type, as in byval(i32)");
  expectInBody("^call void %p(float signext %x)", "signext needs an integer, not float");
  expectInBody("^call void %p(metadata !{})", "a value cannot have the type metadata");
  expectInBody("call void @llvm.trap() store ptr ^@llvm.trap, ptr %p",
               "the address of an intrinsic cannot be taken");
  expectRefusal("define void ^@llvm.trap() { ret void }", "an intrinsic cannot be defined");
  expectRefusal("define void ^@f(token %t) { ret void }", "a value cannot have the type token");
}

TEST(Verifier, IntrinsicSignatures) {
  const char* const calls[][2] = {
      {"i8 @llvm.ctpop.i8(i32 %i)", "i8 (i32)"},
      {"i8 @llvm.bswap.i8(i8 0)", "i8 (i8)"},
      {"i32 @llvm.sqrt.f32(i32 %i)", "i32 (i32)"},
      {"i32 @llvm.smax.i32(i32 %i)", "i32 (i32)"},
      {"void @llvm.trap(i32 %i)", "void (i32)"},
      {"{ i8, i8 } @llvm.sadd.with.overflow.i8(i8 0, i8 0)", "{ i8, i8 } (i8, i8)"},
      {"i32 @llvm.vector.reduce.add.i32(i32 %i)", "i32 (i32)"},
      {"<2 x i8> @llvm.masked.load.v2i8(ptr %p, i1 %b, <2 x i8> %v)", "<2 x i8> (ptr, i1, <2 x i8>)"},
      {"void @llvm.memset.p0.i32(ptr %p, i32 0, i32 1, i1 false)", "void (ptr, i32, i32, i1)"}};
  for (const auto& [call, type] : calls)
    expectInBody(fmt::format("^call {}", call),
                 fmt::format("{} is not a valid type for this intrinsic", type));
  expectInBody("call i32 @llvm.abs.i32(i32 %i, i1 ^%b)", "this argument of an intrinsic must be a literal");
}

TEST(Verifier, Blocks) {
  expectInBody("ret i32 ^%i", "this function returns void, not i32");
  expectInBody("br i32 ^%i, label %a, label %a a:", "br needs i1 here, not i32");
  expectInBody("^br label %entry", "nothing may branch to the entry block");
  expectInBody("alloca i8 ^next:", "the block before this does not end with a terminator, such as br or ret");
  expectInBody("switch i32 %i, label %a [ i8 ^0, label %a ] a:", "switch needs i32 here, not i8");
  expectInBody("switch i32 %i, label %a [ i32 ^%i, label %a ] a:", "a case must be an integer literal");
  expectInBody("switch i8 0, label %a [ i8 -1, label %a i8 ^255, label %a ] a:", "this case appears twice");
  expectInBody("indirectbr i32 ^%i, []", "indirectbr needs a pointer here, not i32");
  expectRefusal("define void @f() { ^}", "a function needs at least one block");
}

TEST(Verifier, Dominance) {
  const std::string_view message = "%y is not defined on every path to this use";
  expectInBody("%y = add i8 ^%y, 1", message);
  expectInBody("br i1 %b, label %a, label %c a: %y = add i8 1, 1 br label %c c: add i8 ^%y, 1", message);
  expectInBody("br label %c dead: %y = add i8 1, 1 br label %c c: add i8 ^%y, 1", message);
  expectInBody("br label %a a: %y = phi i8 [ ^%y, %entry ]", message);
  expectInBody("^call void %p() [ \"tag\"(i8 %y) ] %y = add i8 1, 1", message);
}

TEST(Verifier, Phis) {
  expectInBody("^phi i8", "the entry block cannot have a phi");
  expectInBody("br label %a a: alloca i8 ^phi i8 [ 0, %entry ]",
               "a phi must come before the other instructions of its block");
  expectInBody("br i1 %b, label %a, label %a a: ^phi i8 [ 0, %entry ]",
               "this phi has no value for an edge from %entry");
  expectInBody("br label %a a: phi i8 [ 0, %entry ], [ ^1, %a ]",
               "this phi has a value for an edge from %a that does not exist");
  expectInBody("br i1 %b, label %a, label %a a: phi i8 [ 0, %entry ], [ ^1, %entry ]",
               "this phi has two different values for %entry");
}

TEST(Verifier, Globals) {
  expectRefusal("@g = global [2 x i8] ^[i8 1]\n", "[2 x i8] does not have 1 members");
  expectRefusal("@g = global { i8, i8 } { i8 1, ^i16 1 }\n", "expected a constant of type i8, not i16");
  expectRefusal("@g = global [2 x i8] ^c\"abc\"\n", "a string of 3 bytes cannot have the type [2 x i8]");
  expectRefusal("@g = global i64 ^@g\n", "an address cannot have the type i64");
  expectRefusal("@g = global i8 ^ptrtoint (ptr @g to i16)\n", "this expression has the type i16, not i8");
  expectRefusal("%t = type opaque\n@g = global %t ^zeroinitializer\n", "a constant cannot have the type %t");
  expectRefusal("@g = external global ^void\n", "a variable cannot have the type void");
  expectRefusal("^@g = global i8\n@h = global i8 0\n", "@g needs an initialiser, unless the file ends early");
  expectRefusal("@g = external global i8 ^0\n", "an external variable cannot have an initialiser");
  expectRefusal("declare ^internal void @f()\n", "a function declaration cannot be internal");
  expectRefusal("@llvm.global_ctors = appending global ^[1 x ptr] zeroinitializer\n",
                "@llvm.global_ctors must be an array of { i32, ptr, ptr }");
  expectRefusal("@g = global ptr blockaddress(@g, ^%a)\n", "@g has no such block");
  expectRefusal("define ptr @f() { a: ret ptr blockaddress(@f, ^%a) }",
                "the address of an entry block cannot be taken");
  for (const char* target : {"@a", "null"})
    expectRefusal(fmt::format("^@a = alias i8, ptr {}\n", target),
                  "an alias must lead to a function or a variable, at a fixed offset, within 256 steps");
}

TEST(Verifier, CatchesAChangeThatBreaksAModel) {
  const auto module = parse("define i8 @f() { %a = add i8 1, 1 ret i8 %a }");
  ir::verify(*module);
  module->functions[0].blocks[0].instructions.pop_back();
  try {
    ir::verify(*module);
    FAIL();
  } catch (const ir::Defect& defect) {
    EXPECT_STREQ(defect.what(),
                 "in @f: a block must end with a terminator, such as br or ret, and have no other");
  }
}

} // namespace
} // namespace brownout::test
