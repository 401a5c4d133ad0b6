
// Generated from LlvmIr.g4 by ANTLR 4.13.1

#pragma once


#include "antlr4-runtime.h"


namespace brownout::grammar {


class  LlvmIrLexer : public antlr4::Lexer {
public:
  enum {
    T__0 = 1, T__1 = 2, T__2 = 3, T__3 = 4, T__4 = 5, T__5 = 6, T__6 = 7, 
    T__7 = 8, T__8 = 9, T__9 = 10, T__10 = 11, T__11 = 12, T__12 = 13, T__13 = 14, 
    T__14 = 15, T__15 = 16, T__16 = 17, T__17 = 18, T__18 = 19, T__19 = 20, 
    T__20 = 21, T__21 = 22, T__22 = 23, T__23 = 24, T__24 = 25, T__25 = 26, 
    T__26 = 27, T__27 = 28, T__28 = 29, T__29 = 30, T__30 = 31, T__31 = 32, 
    T__32 = 33, T__33 = 34, T__34 = 35, T__35 = 36, T__36 = 37, T__37 = 38, 
    T__38 = 39, T__39 = 40, T__40 = 41, T__41 = 42, T__42 = 43, T__43 = 44, 
    T__44 = 45, T__45 = 46, T__46 = 47, T__47 = 48, T__48 = 49, T__49 = 50, 
    T__50 = 51, T__51 = 52, T__52 = 53, T__53 = 54, T__54 = 55, T__55 = 56, 
    T__56 = 57, T__57 = 58, T__58 = 59, T__59 = 60, T__60 = 61, T__61 = 62, 
    T__62 = 63, T__63 = 64, T__64 = 65, T__65 = 66, Alias = 67, Align = 68, 
    Attributes = 69, BlockAddress = 70, ByValue = 71, Comdat = 72, Constant = 73, 
    Declare = 74, Define = 75, External = 76, False = 77, Global = 78, IndirectFunction = 79, 
    Metadata = 80, None = 81, Null = 82, Partition = 83, Poison = 84, Pointer = 85, 
    Section = 86, SignExtend = 87, SourceFilename = 88, Splat = 89, Target = 90, 
    True = 91, Type = 92, Undef = 93, Void = 94, ZeroInitializer = 95, Equals = 96, 
    Star = 97, OpenParenthesis = 98, CloseParenthesis = 99, OpenBracket = 100, 
    CloseBracket = 101, OpenBrace = 102, CloseBrace = 103, OpenAngle = 104, 
    CloseAngle = 105, OpenPacked = 106, OpenTuple = 107, BinaryOpcode = 108, 
    CastOpcode = 109, UnaryOpcode = 110, CompareOpcode = 111, ListOpcode = 112, 
    AggregateOpcode = 113, Predicate = 114, RmwOperation = 115, Flag = 116, 
    Ordering = 117, TailMarker = 118, AssemblyFlag = 119, Linkage = 120, 
    Visibility = 121, UnnamedAddress = 122, ThreadLocalModel = 123, ComdatSelection = 124, 
    SanitizerMark = 125, CallingConvention = 126, ParameterAttribute = 127, 
    SharedAttribute = 128, TypeAttribute = 129, Dereferenceable = 130, CountAttribute = 131, 
    FunctionAttribute = 132, SimpleType = 133, IntegerType = 134, Integer = 135, 
    HexInteger = 136, Float = 137, HexFloat = 138, String = 139, ByteString = 140, 
    Label = 141, GlobalName = 142, LocalName = 143, ComdatName = 144, AttributeGroupId = 145, 
    DebugRecordKind = 146, MetadataDefinition = 147, MetadataId = 148, MetadataName = 149, 
    MetadataString = 150, SummaryEntry = 151, Word = 152, Blank = 153, Unknown = 154
  };

  explicit LlvmIrLexer(antlr4::CharStream *input);

  ~LlvmIrLexer() override;


  std::string getGrammarFileName() const override;

  const std::vector<std::string>& getRuleNames() const override;

  const std::vector<std::string>& getChannelNames() const override;

  const std::vector<std::string>& getModeNames() const override;

  const antlr4::dfa::Vocabulary& getVocabulary() const override;

  antlr4::atn::SerializedATNView getSerializedATN() const override;

  const antlr4::atn::ATN& getATN() const override;

  // By default the static state used to implement the lexer is lazily initialized during the first
  // call to the constructor. You can call this function if you wish to initialize the static state
  // ahead of time.
  static void initialize();

private:

  // Individual action functions triggered by action() above.

  // Individual semantic predicate functions triggered by sempred() above.

};

}  // namespace brownout::grammar
