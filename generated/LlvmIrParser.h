
// Generated from LlvmIr.g4 by ANTLR 4.13.1

#pragma once


#include "antlr4-runtime.h"


namespace brownout::grammar {


class  LlvmIrParser : public antlr4::Parser {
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

  enum {
    RuleModule = 0, RuleFunctionDefinition = 1, RuleEntity = 2, RuleTargetDefinition = 3, 
    RulePreamble = 4, RuleComdatDefinition = 5, RuleTypeDefinition = 6, 
    RuleGlobalDefinition = 7, RuleQualifier = 8, RuleProperty = 9, RuleDeclaration = 10, 
    RuleDefinitionHead = 11, RuleSignature = 12, RuleParameter = 13, RuleUseListOrder = 14, 
    RuleAttributeGroup = 15, RuleCallingConvention = 16, RuleParameterAttribute = 17, 
    RuleFunctionAttribute = 18, RuleEffects = 19, RuleIntegerPair = 20, 
    RuleType = 21, RuleTypeSuffix = 22, RuleAddressSpace = 23, RuleTypedValue = 24, 
    RuleValue = 25, RuleTypedConstant = 26, RuleConstant = 27, RuleConstantExpression = 28, 
    RuleStatement = 29, RuleComputation = 30, RuleMemoryAccess = 31, RuleOrdering = 32, 
    RuleCall = 33, RuleCallSite = 34, RuleInlineAssembly = 35, RuleArgument = 36, 
    RuleOperandBundle = 37, RuleTerminator = 38, RuleLabel = 39, RulePhi = 40, 
    RuleLandingPad = 41, RuleAttachment = 42, RuleDebugRecord = 43, RuleNamedMetadata = 44, 
    RuleMetadataBody = 45, RuleMetadataNode = 46, RuleMetadataField = 47, 
    RuleFieldValue = 48, RuleMetadata = 49
  };

  explicit LlvmIrParser(antlr4::TokenStream *input);

  LlvmIrParser(antlr4::TokenStream *input, const antlr4::atn::ParserATNSimulatorOptions &options);

  ~LlvmIrParser() override;

  std::string getGrammarFileName() const override;

  const antlr4::atn::ATN& getATN() const override;

  const std::vector<std::string>& getRuleNames() const override;

  const antlr4::dfa::Vocabulary& getVocabulary() const override;

  antlr4::atn::SerializedATNView getSerializedATN() const override;


  class ModuleContext;
  class FunctionDefinitionContext;
  class EntityContext;
  class TargetDefinitionContext;
  class PreambleContext;
  class ComdatDefinitionContext;
  class TypeDefinitionContext;
  class GlobalDefinitionContext;
  class QualifierContext;
  class PropertyContext;
  class DeclarationContext;
  class DefinitionHeadContext;
  class SignatureContext;
  class ParameterContext;
  class UseListOrderContext;
  class AttributeGroupContext;
  class CallingConventionContext;
  class ParameterAttributeContext;
  class FunctionAttributeContext;
  class EffectsContext;
  class IntegerPairContext;
  class TypeContext;
  class TypeSuffixContext;
  class AddressSpaceContext;
  class TypedValueContext;
  class ValueContext;
  class TypedConstantContext;
  class ConstantContext;
  class ConstantExpressionContext;
  class StatementContext;
  class ComputationContext;
  class MemoryAccessContext;
  class OrderingContext;
  class CallContext;
  class CallSiteContext;
  class InlineAssemblyContext;
  class ArgumentContext;
  class OperandBundleContext;
  class TerminatorContext;
  class LabelContext;
  class PhiContext;
  class LandingPadContext;
  class AttachmentContext;
  class DebugRecordContext;
  class NamedMetadataContext;
  class MetadataBodyContext;
  class MetadataNodeContext;
  class MetadataFieldContext;
  class FieldValueContext;
  class MetadataContext; 

  class  ModuleContext : public antlr4::ParserRuleContext {
  public:
    ModuleContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *EOF();
    std::vector<EntityContext *> entity();
    EntityContext* entity(size_t i);
    std::vector<FunctionDefinitionContext *> functionDefinition();
    FunctionDefinitionContext* functionDefinition(size_t i);

   
  };

  ModuleContext* module();

  class  FunctionDefinitionContext : public antlr4::ParserRuleContext {
  public:
    FunctionDefinitionContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    DefinitionHeadContext *definitionHead();
    antlr4::tree::TerminalNode *CloseBrace();
    std::vector<StatementContext *> statement();
    StatementContext* statement(size_t i);

   
  };

  FunctionDefinitionContext* functionDefinition();

  class  EntityContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::TargetDefinitionContext *asTarget = nullptr;
    LlvmIrParser::PreambleContext *asPreamble = nullptr;
    LlvmIrParser::ComdatDefinitionContext *asComdat = nullptr;
    LlvmIrParser::TypeDefinitionContext *asType = nullptr;
    LlvmIrParser::GlobalDefinitionContext *asGlobal = nullptr;
    LlvmIrParser::DeclarationContext *asDeclaration = nullptr;
    LlvmIrParser::AttributeGroupContext *asAttributes = nullptr;
    LlvmIrParser::NamedMetadataContext *asNamedMetadata = nullptr;
    EntityContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    TargetDefinitionContext *targetDefinition();
    PreambleContext *preamble();
    ComdatDefinitionContext *comdatDefinition();
    TypeDefinitionContext *typeDefinition();
    GlobalDefinitionContext *globalDefinition();
    DeclarationContext *declaration();
    AttributeGroupContext *attributeGroup();
    NamedMetadataContext *namedMetadata();
    UseListOrderContext *useListOrder();
    antlr4::tree::TerminalNode *MetadataDefinition();
    antlr4::tree::TerminalNode *SummaryEntry();

   
  };

  EntityContext* entity();

  class  TargetDefinitionContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *isTriple = nullptr;
    antlr4::Token *text = nullptr;
    TargetDefinitionContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Target();
    antlr4::tree::TerminalNode *Equals();
    antlr4::tree::TerminalNode *String();

   
  };

  TargetDefinitionContext* targetDefinition();

  class  PreambleContext : public antlr4::ParserRuleContext {
  public:
    PreambleContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *SourceFilename();
    antlr4::tree::TerminalNode *Equals();
    antlr4::tree::TerminalNode *String();

   
  };

  PreambleContext* preamble();

  class  ComdatDefinitionContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *name = nullptr;
    antlr4::Token *selection = nullptr;
    ComdatDefinitionContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Equals();
    antlr4::tree::TerminalNode *Comdat();
    antlr4::tree::TerminalNode *ComdatName();
    antlr4::tree::TerminalNode *ComdatSelection();

   
  };

  ComdatDefinitionContext* comdatDefinition();

  class  TypeDefinitionContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *name = nullptr;
    LlvmIrParser::TypeContext *body = nullptr;
    TypeDefinitionContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Equals();
    antlr4::tree::TerminalNode *Type();
    antlr4::tree::TerminalNode *LocalName();
    TypeContext *type();

   
  };

  TypeDefinitionContext* typeDefinition();

  class  GlobalDefinitionContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *name = nullptr;
    antlr4::Token *linkage = nullptr;
    LlvmIrParser::QualifierContext *qualifierContext = nullptr;
    std::vector<QualifierContext *> qualifiers;
    antlr4::Token *kind = nullptr;
    LlvmIrParser::TypeContext *valueType = nullptr;
    LlvmIrParser::ConstantContext *initializer = nullptr;
    LlvmIrParser::TypedConstantContext *aliasee = nullptr;
    LlvmIrParser::ConstantExpressionContext *untypedAliasee = nullptr;
    LlvmIrParser::PropertyContext *propertyContext = nullptr;
    std::vector<PropertyContext *> properties;
    LlvmIrParser::AttachmentContext *attachmentContext = nullptr;
    std::vector<AttachmentContext *> attachments;
    LlvmIrParser::FunctionAttributeContext *functionAttributeContext = nullptr;
    std::vector<FunctionAttributeContext *> attributes;
    GlobalDefinitionContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Equals();
    antlr4::tree::TerminalNode *GlobalName();
    TypeContext *type();
    std::vector<QualifierContext *> qualifier();
    QualifierContext* qualifier(size_t i);
    antlr4::tree::TerminalNode *Global();
    antlr4::tree::TerminalNode *Constant();
    antlr4::tree::TerminalNode *Alias();
    antlr4::tree::TerminalNode *IndirectFunction();
    std::vector<FunctionAttributeContext *> functionAttribute();
    FunctionAttributeContext* functionAttribute(size_t i);
    antlr4::tree::TerminalNode *Linkage();
    antlr4::tree::TerminalNode *External();
    TypedConstantContext *typedConstant();
    ConstantExpressionContext *constantExpression();
    ConstantContext *constant();
    std::vector<PropertyContext *> property();
    PropertyContext* property(size_t i);
    std::vector<AttachmentContext *> attachment();
    AttachmentContext* attachment(size_t i);

   
  };

  GlobalDefinitionContext* globalDefinition();

  class  QualifierContext : public antlr4::ParserRuleContext {
  public:
    QualifierContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Visibility();
    antlr4::tree::TerminalNode *UnnamedAddress();
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *ThreadLocalModel();
    antlr4::tree::TerminalNode *CloseParenthesis();
    AddressSpaceContext *addressSpace();

   
  };

  QualifierContext* qualifier();

  class  PropertyContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *kind = nullptr;
    antlr4::Token *text = nullptr;
    antlr4::Token *number = nullptr;
    PropertyContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *String();
    antlr4::tree::TerminalNode *Section();
    antlr4::tree::TerminalNode *Partition();
    antlr4::tree::TerminalNode *Comdat();
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *ComdatName();
    antlr4::tree::TerminalNode *CloseParenthesis();
    antlr4::tree::TerminalNode *Align();
    antlr4::tree::TerminalNode *Integer();
    antlr4::tree::TerminalNode *SanitizerMark();

   
  };

  PropertyContext* property();

  class  DeclarationContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::AttachmentContext *attachmentContext = nullptr;
    std::vector<AttachmentContext *> attachments;
    LlvmIrParser::SignatureContext *head = nullptr;
    DeclarationContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Declare();
    SignatureContext *signature();
    std::vector<AttachmentContext *> attachment();
    AttachmentContext* attachment(size_t i);

   
  };

  DeclarationContext* declaration();

  class  DefinitionHeadContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::SignatureContext *head = nullptr;
    LlvmIrParser::AttachmentContext *attachmentContext = nullptr;
    std::vector<AttachmentContext *> attachments;
    DefinitionHeadContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Define();
    antlr4::tree::TerminalNode *OpenBrace();
    SignatureContext *signature();
    std::vector<AttachmentContext *> attachment();
    AttachmentContext* attachment(size_t i);

   
  };

  DefinitionHeadContext* definitionHead();

  class  SignatureContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *linkage = nullptr;
    antlr4::Token *visibilityToken = nullptr;
    std::vector<antlr4::Token *> qualifiers;
    LlvmIrParser::CallingConventionContext *convention = nullptr;
    LlvmIrParser::ParameterAttributeContext *parameterAttributeContext = nullptr;
    std::vector<ParameterAttributeContext *> resultAttributes;
    LlvmIrParser::TypeContext *result = nullptr;
    antlr4::Token *name = nullptr;
    LlvmIrParser::ParameterContext *parameterContext = nullptr;
    std::vector<ParameterContext *> parameters;
    antlr4::Token *variadic = nullptr;
    antlr4::Token *unnamed = nullptr;
    LlvmIrParser::AddressSpaceContext *space = nullptr;
    LlvmIrParser::FunctionAttributeContext *functionAttributeContext = nullptr;
    std::vector<FunctionAttributeContext *> attributes;
    LlvmIrParser::PropertyContext *propertyContext = nullptr;
    std::vector<PropertyContext *> properties;
    LlvmIrParser::TypedConstantContext *prefix = nullptr;
    LlvmIrParser::TypedConstantContext *prologue = nullptr;
    LlvmIrParser::TypedConstantContext *personality = nullptr;
    SignatureContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    TypeContext *type();
    antlr4::tree::TerminalNode *GlobalName();
    std::vector<antlr4::tree::TerminalNode *> Visibility();
    antlr4::tree::TerminalNode* Visibility(size_t i);
    CallingConventionContext *callingConvention();
    std::vector<ParameterAttributeContext *> parameterAttribute();
    ParameterAttributeContext* parameterAttribute(size_t i);
    std::vector<ParameterContext *> parameter();
    ParameterContext* parameter(size_t i);
    antlr4::tree::TerminalNode *UnnamedAddress();
    AddressSpaceContext *addressSpace();
    std::vector<FunctionAttributeContext *> functionAttribute();
    FunctionAttributeContext* functionAttribute(size_t i);
    std::vector<PropertyContext *> property();
    PropertyContext* property(size_t i);
    std::vector<TypedConstantContext *> typedConstant();
    TypedConstantContext* typedConstant(size_t i);
    antlr4::tree::TerminalNode *Linkage();
    antlr4::tree::TerminalNode *External();

   
  };

  SignatureContext* signature();

  class  ParameterContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::TypeContext *valueType = nullptr;
    LlvmIrParser::ParameterAttributeContext *parameterAttributeContext = nullptr;
    std::vector<ParameterAttributeContext *> attributes;
    antlr4::Token *name = nullptr;
    ParameterContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    TypeContext *type();
    std::vector<ParameterAttributeContext *> parameterAttribute();
    ParameterAttributeContext* parameterAttribute(size_t i);
    antlr4::tree::TerminalNode *LocalName();

   
  };

  ParameterContext* parameter();

  class  UseListOrderContext : public antlr4::ParserRuleContext {
  public:
    UseListOrderContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *OpenBrace();
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);
    antlr4::tree::TerminalNode *CloseBrace();
    antlr4::tree::TerminalNode *GlobalName();
    antlr4::tree::TerminalNode *LocalName();
    TypedValueContext *typedValue();
    LabelContext *label();

   
  };

  UseListOrderContext* useListOrder();

  class  AttributeGroupContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *name = nullptr;
    antlr4::Token *body = nullptr;
    AttributeGroupContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Attributes();
    std::vector<antlr4::tree::TerminalNode *> Equals();
    antlr4::tree::TerminalNode* Equals(size_t i);
    antlr4::tree::TerminalNode *CloseBrace();
    antlr4::tree::TerminalNode *AttributeGroupId();
    antlr4::tree::TerminalNode *OpenBrace();
    std::vector<FunctionAttributeContext *> functionAttribute();
    FunctionAttributeContext* functionAttribute(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Align();
    antlr4::tree::TerminalNode* Align(size_t i);

   
  };

  AttributeGroupContext* attributeGroup();

  class  CallingConventionContext : public antlr4::ParserRuleContext {
  public:
    CallingConventionContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *CallingConvention();
    antlr4::tree::TerminalNode *Integer();
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();

   
  };

  CallingConventionContext* callingConvention();

  class  ParameterAttributeContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *kind = nullptr;
    LlvmIrParser::TypeContext *pointee = nullptr;
    antlr4::Token *number = nullptr;
    ParameterAttributeContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *ParameterAttribute();
    antlr4::tree::TerminalNode *SharedAttribute();
    antlr4::tree::TerminalNode *SignExtend();
    antlr4::tree::TerminalNode *TypeAttribute();
    antlr4::tree::TerminalNode *ByValue();
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    TypeContext *type();
    antlr4::tree::TerminalNode *Align();
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);
    antlr4::tree::TerminalNode *Dereferenceable();
    antlr4::tree::TerminalNode *IntegerType();
    std::vector<IntegerPairContext *> integerPair();
    IntegerPairContext* integerPair(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Word();
    antlr4::tree::TerminalNode* Word(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Flag();
    antlr4::tree::TerminalNode* Flag(size_t i);
    EffectsContext *effects();
    std::vector<antlr4::tree::TerminalNode *> String();
    antlr4::tree::TerminalNode* String(size_t i);
    antlr4::tree::TerminalNode *Equals();

   
  };

  ParameterAttributeContext* parameterAttribute();

  class  FunctionAttributeContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *group = nullptr;
    FunctionAttributeContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *AttributeGroupId();
    antlr4::tree::TerminalNode *FunctionAttribute();
    antlr4::tree::TerminalNode *SharedAttribute();
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *Word();
    antlr4::tree::TerminalNode *CloseParenthesis();
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);
    antlr4::tree::TerminalNode *CountAttribute();
    std::vector<antlr4::tree::TerminalNode *> String();
    antlr4::tree::TerminalNode* String(size_t i);
    EffectsContext *effects();
    antlr4::tree::TerminalNode *Equals();

   
  };

  FunctionAttributeContext* functionAttribute();

  class  EffectsContext : public antlr4::ParserRuleContext {
  public:
    EffectsContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    std::vector<antlr4::tree::TerminalNode *> Word();
    antlr4::tree::TerminalNode* Word(size_t i);
    std::vector<antlr4::tree::TerminalNode *> None();
    antlr4::tree::TerminalNode* None(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Label();
    antlr4::tree::TerminalNode* Label(size_t i);

   
  };

  EffectsContext* effects();

  class  IntegerPairContext : public antlr4::ParserRuleContext {
  public:
    IntegerPairContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *OpenParenthesis();
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);
    antlr4::tree::TerminalNode *CloseParenthesis();

   
  };

  IntegerPairContext* integerPair();

  class  TypeContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *base = nullptr;
    antlr4::Token *count = nullptr;
    LlvmIrParser::TypeContext *typeContext = nullptr;
    std::vector<TypeContext *> members;
    antlr4::Token *scalable = nullptr;
    LlvmIrParser::TypeSuffixContext *typeSuffixContext = nullptr;
    std::vector<TypeSuffixContext *> suffixes;
    TypeContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *CloseBracket();
    antlr4::tree::TerminalNode *CloseAngle();
    antlr4::tree::TerminalNode *CloseBrace();
    antlr4::tree::TerminalNode *OpenBracket();
    antlr4::tree::TerminalNode *Integer();
    std::vector<TypeContext *> type();
    TypeContext* type(size_t i);
    antlr4::tree::TerminalNode *OpenAngle();
    antlr4::tree::TerminalNode *OpenBrace();
    antlr4::tree::TerminalNode *OpenPacked();
    antlr4::tree::TerminalNode *IntegerType();
    antlr4::tree::TerminalNode *SimpleType();
    antlr4::tree::TerminalNode *LocalName();
    antlr4::tree::TerminalNode *Pointer();
    antlr4::tree::TerminalNode *Void();
    antlr4::tree::TerminalNode *Metadata();
    std::vector<TypeSuffixContext *> typeSuffix();
    TypeSuffixContext* typeSuffix(size_t i);

   
  };

  TypeContext* type();

  class  TypeSuffixContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::AddressSpaceContext *space = nullptr;
    LlvmIrParser::TypeContext *typeContext = nullptr;
    std::vector<TypeContext *> parameters;
    antlr4::Token *variadic = nullptr;
    TypeSuffixContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Star();
    AddressSpaceContext *addressSpace();
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    std::vector<TypeContext *> type();
    TypeContext* type(size_t i);

   
  };

  TypeSuffixContext* typeSuffix();

  class  AddressSpaceContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *number = nullptr;
    AddressSpaceContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    antlr4::tree::TerminalNode *Integer();

   
  };

  AddressSpaceContext* addressSpace();

  class  TypedValueContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::TypeContext *valueType = nullptr;
    LlvmIrParser::ValueContext *content = nullptr;
    TypedValueContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    TypeContext *type();
    ValueContext *value();

   
  };

  TypedValueContext* typedValue();

  class  ValueContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::ConstantContext *asConstant = nullptr;
    ValueContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *LocalName();
    ConstantContext *constant();

   
  };

  ValueContext* value();

  class  TypedConstantContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::TypeContext *valueType = nullptr;
    LlvmIrParser::ConstantContext *content = nullptr;
    TypedConstantContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    TypeContext *type();
    ConstantContext *constant();

   
  };

  TypedConstantContext* typedConstant();

  class  ConstantContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *symbol = nullptr;
    antlr4::Token *block = nullptr;
    LlvmIrParser::TypedConstantContext *typedConstantContext = nullptr;
    std::vector<TypedConstantContext *> elements;
    LlvmIrParser::ConstantExpressionContext *expression = nullptr;
    ConstantContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Integer();
    antlr4::tree::TerminalNode *HexInteger();
    antlr4::tree::TerminalNode *Float();
    antlr4::tree::TerminalNode *HexFloat();
    antlr4::tree::TerminalNode *True();
    antlr4::tree::TerminalNode *False();
    antlr4::tree::TerminalNode *Null();
    antlr4::tree::TerminalNode *None();
    antlr4::tree::TerminalNode *Undef();
    antlr4::tree::TerminalNode *Poison();
    antlr4::tree::TerminalNode *ZeroInitializer();
    antlr4::tree::TerminalNode *ByteString();
    antlr4::tree::TerminalNode *GlobalName();
    antlr4::tree::TerminalNode *BlockAddress();
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    antlr4::tree::TerminalNode *LocalName();
    antlr4::tree::TerminalNode *OpenBracket();
    antlr4::tree::TerminalNode *CloseBracket();
    std::vector<TypedConstantContext *> typedConstant();
    TypedConstantContext* typedConstant(size_t i);
    antlr4::tree::TerminalNode *OpenBrace();
    antlr4::tree::TerminalNode *CloseBrace();
    antlr4::tree::TerminalNode *OpenPacked();
    antlr4::tree::TerminalNode *CloseAngle();
    antlr4::tree::TerminalNode *OpenAngle();
    antlr4::tree::TerminalNode *Splat();
    ConstantExpressionContext *constantExpression();

   
  };

  ConstantContext* constant();

  class  ConstantExpressionContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *opcode = nullptr;
    antlr4::Token *flagToken = nullptr;
    std::vector<antlr4::Token *> flags;
    LlvmIrParser::TypedConstantContext *typedConstantContext = nullptr;
    std::vector<TypedConstantContext *> operands;
    antlr4::Token *predicate = nullptr;
    LlvmIrParser::TypeContext *target = nullptr;
    antlr4::Token *integerToken = nullptr;
    std::vector<antlr4::Token *> indices;
    LlvmIrParser::IntegerPairContext *range = nullptr;
    LlvmIrParser::TypeContext *subject = nullptr;
    ConstantExpressionContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    std::vector<TypedConstantContext *> typedConstant();
    TypedConstantContext* typedConstant(size_t i);
    antlr4::tree::TerminalNode *BinaryOpcode();
    antlr4::tree::TerminalNode *UnaryOpcode();
    antlr4::tree::TerminalNode *ListOpcode();
    std::vector<antlr4::tree::TerminalNode *> Flag();
    antlr4::tree::TerminalNode* Flag(size_t i);
    antlr4::tree::TerminalNode *CompareOpcode();
    antlr4::tree::TerminalNode *Predicate();
    antlr4::tree::TerminalNode *True();
    antlr4::tree::TerminalNode *False();
    antlr4::tree::TerminalNode *CastOpcode();
    TypeContext *type();
    antlr4::tree::TerminalNode *AggregateOpcode();
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);
    IntegerPairContext *integerPair();

   
  };

  ConstantExpressionContext* constantExpression();

  class  StatementContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::DebugRecordContext *record = nullptr;
    antlr4::Token *name = nullptr;
    LlvmIrParser::ComputationContext *asComputation = nullptr;
    LlvmIrParser::MemoryAccessContext *asMemoryAccess = nullptr;
    LlvmIrParser::CallContext *asCall = nullptr;
    LlvmIrParser::TerminatorContext *asTerminator = nullptr;
    LlvmIrParser::PhiContext *asPhi = nullptr;
    LlvmIrParser::LandingPadContext *asLandingPad = nullptr;
    LlvmIrParser::AttachmentContext *attachmentContext = nullptr;
    std::vector<AttachmentContext *> attachments;
    StatementContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Label();
    DebugRecordContext *debugRecord();
    UseListOrderContext *useListOrder();
    antlr4::tree::TerminalNode *Equals();
    ComputationContext *computation();
    MemoryAccessContext *memoryAccess();
    CallContext *call();
    TerminatorContext *terminator();
    PhiContext *phi();
    LandingPadContext *landingPad();
    antlr4::tree::TerminalNode *LocalName();
    std::vector<AttachmentContext *> attachment();
    AttachmentContext* attachment(size_t i);

   
  };

  StatementContext* statement();

  class  ComputationContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *opcode = nullptr;
    antlr4::Token *flagToken = nullptr;
    std::vector<antlr4::Token *> flags;
    LlvmIrParser::TypedValueContext *typedValueContext = nullptr;
    std::vector<TypedValueContext *> operands;
    LlvmIrParser::ValueContext *right = nullptr;
    antlr4::Token *predicate = nullptr;
    LlvmIrParser::TypeContext *target = nullptr;
    antlr4::Token *integerToken = nullptr;
    std::vector<antlr4::Token *> indices;
    LlvmIrParser::TypeContext *subject = nullptr;
    ComputationContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    std::vector<TypedValueContext *> typedValue();
    TypedValueContext* typedValue(size_t i);
    ValueContext *value();
    antlr4::tree::TerminalNode *BinaryOpcode();
    std::vector<antlr4::tree::TerminalNode *> Flag();
    antlr4::tree::TerminalNode* Flag(size_t i);
    antlr4::tree::TerminalNode *CompareOpcode();
    antlr4::tree::TerminalNode *Predicate();
    antlr4::tree::TerminalNode *True();
    antlr4::tree::TerminalNode *False();
    antlr4::tree::TerminalNode *UnaryOpcode();
    antlr4::tree::TerminalNode *ListOpcode();
    antlr4::tree::TerminalNode *CastOpcode();
    TypeContext *type();
    antlr4::tree::TerminalNode *AggregateOpcode();
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);

   
  };

  ComputationContext* computation();

  class  MemoryAccessContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *opcode = nullptr;
    antlr4::Token *s22 = nullptr;
    std::vector<antlr4::Token *> flags;
    antlr4::Token *s21 = nullptr;
    antlr4::Token *_tset1896 = nullptr;
    LlvmIrParser::TypeContext *subject = nullptr;
    LlvmIrParser::TypedValueContext *typedValueContext = nullptr;
    std::vector<TypedValueContext *> operands;
    antlr4::Token *isAtomic = nullptr;
    antlr4::Token *isVolatile = nullptr;
    LlvmIrParser::TypeContext *target = nullptr;
    LlvmIrParser::OrderingContext *atomicity = nullptr;
    antlr4::Token *operation = nullptr;
    antlr4::Token *s6 = nullptr;
    antlr4::Token *onFailure = nullptr;
    antlr4::Token *alignment = nullptr;
    LlvmIrParser::AddressSpaceContext *space = nullptr;
    MemoryAccessContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    TypeContext *type();
    std::vector<TypedValueContext *> typedValue();
    TypedValueContext* typedValue(size_t i);
    OrderingContext *ordering();
    antlr4::tree::TerminalNode *Ordering();
    antlr4::tree::TerminalNode *BinaryOpcode();
    antlr4::tree::TerminalNode *RmwOperation();
    std::vector<antlr4::tree::TerminalNode *> Align();
    antlr4::tree::TerminalNode* Align(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);
    std::vector<AddressSpaceContext *> addressSpace();
    AddressSpaceContext* addressSpace(size_t i);

   
  };

  MemoryAccessContext* memoryAccess();

  class  OrderingContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *scope = nullptr;
    antlr4::Token *order = nullptr;
    OrderingContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Ordering();
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    antlr4::tree::TerminalNode *String();

   
  };

  OrderingContext* ordering();

  class  CallContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *tail = nullptr;
    antlr4::Token *opcode = nullptr;
    antlr4::Token *flagToken = nullptr;
    std::vector<antlr4::Token *> flags;
    LlvmIrParser::CallSiteContext *site = nullptr;
    LlvmIrParser::LabelContext *labelContext = nullptr;
    std::vector<LabelContext *> targets;
    CallContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    CallSiteContext *callSite();
    antlr4::tree::TerminalNode *TailMarker();
    std::vector<antlr4::tree::TerminalNode *> Flag();
    antlr4::tree::TerminalNode* Flag(size_t i);
    std::vector<LabelContext *> label();
    LabelContext* label(size_t i);
    antlr4::tree::TerminalNode *OpenBracket();
    antlr4::tree::TerminalNode *CloseBracket();

   
  };

  CallContext* call();

  class  CallSiteContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::CallingConventionContext *convention = nullptr;
    LlvmIrParser::ParameterAttributeContext *parameterAttributeContext = nullptr;
    std::vector<ParameterAttributeContext *> resultAttributes;
    LlvmIrParser::AddressSpaceContext *space = nullptr;
    LlvmIrParser::TypeContext *result = nullptr;
    LlvmIrParser::ValueContext *callee = nullptr;
    LlvmIrParser::InlineAssemblyContext *assembly = nullptr;
    LlvmIrParser::ArgumentContext *argumentContext = nullptr;
    std::vector<ArgumentContext *> arguments;
    LlvmIrParser::FunctionAttributeContext *functionAttributeContext = nullptr;
    std::vector<FunctionAttributeContext *> attributes;
    LlvmIrParser::OperandBundleContext *operandBundleContext = nullptr;
    std::vector<OperandBundleContext *> bundles;
    CallSiteContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    TypeContext *type();
    ValueContext *value();
    InlineAssemblyContext *inlineAssembly();
    antlr4::tree::TerminalNode *OpenBracket();
    antlr4::tree::TerminalNode *CloseBracket();
    CallingConventionContext *callingConvention();
    std::vector<ParameterAttributeContext *> parameterAttribute();
    ParameterAttributeContext* parameterAttribute(size_t i);
    AddressSpaceContext *addressSpace();
    std::vector<ArgumentContext *> argument();
    ArgumentContext* argument(size_t i);
    std::vector<FunctionAttributeContext *> functionAttribute();
    FunctionAttributeContext* functionAttribute(size_t i);
    std::vector<OperandBundleContext *> operandBundle();
    OperandBundleContext* operandBundle(size_t i);

   
  };

  CallSiteContext* callSite();

  class  InlineAssemblyContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *assemblyflagToken = nullptr;
    std::vector<antlr4::Token *> flags;
    antlr4::Token *s18 = nullptr;
    antlr4::Token *s51 = nullptr;
    antlr4::Token *_tset2314 = nullptr;
    antlr4::Token *text = nullptr;
    antlr4::Token *constraints = nullptr;
    InlineAssemblyContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    std::vector<antlr4::tree::TerminalNode *> String();
    antlr4::tree::TerminalNode* String(size_t i);
    std::vector<antlr4::tree::TerminalNode *> AssemblyFlag();
    antlr4::tree::TerminalNode* AssemblyFlag(size_t i);

   
  };

  InlineAssemblyContext* inlineAssembly();

  class  ArgumentContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::MetadataContext *asMetadata = nullptr;
    LlvmIrParser::TypeContext *valueType = nullptr;
    LlvmIrParser::ParameterAttributeContext *parameterAttributeContext = nullptr;
    std::vector<ParameterAttributeContext *> attributes;
    LlvmIrParser::ValueContext *content = nullptr;
    ArgumentContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Metadata();
    MetadataContext *metadata();
    TypeContext *type();
    ValueContext *value();
    std::vector<ParameterAttributeContext *> parameterAttribute();
    ParameterAttributeContext* parameterAttribute(size_t i);

   
  };

  ArgumentContext* argument();

  class  OperandBundleContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *tag = nullptr;
    LlvmIrParser::TypedValueContext *typedValueContext = nullptr;
    std::vector<TypedValueContext *> operands;
    OperandBundleContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    antlr4::tree::TerminalNode *String();
    std::vector<TypedValueContext *> typedValue();
    TypedValueContext* typedValue(size_t i);

   
  };

  OperandBundleContext* operandBundle();

  class  TerminatorContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *opcode = nullptr;
    LlvmIrParser::TypedValueContext *typedValueContext = nullptr;
    std::vector<TypedValueContext *> operands;
    LlvmIrParser::LabelContext *labelContext = nullptr;
    std::vector<LabelContext *> targets;
    TerminatorContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *Void();
    std::vector<TypedValueContext *> typedValue();
    TypedValueContext* typedValue(size_t i);
    std::vector<LabelContext *> label();
    LabelContext* label(size_t i);
    antlr4::tree::TerminalNode *OpenBracket();
    antlr4::tree::TerminalNode *CloseBracket();

   
  };

  TerminatorContext* terminator();

  class  LabelContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *name = nullptr;
    LabelContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *LocalName();

   
  };

  LabelContext* label();

  class  PhiContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *flagToken = nullptr;
    std::vector<antlr4::Token *> flags;
    LlvmIrParser::TypeContext *target = nullptr;
    LlvmIrParser::ValueContext *valueContext = nullptr;
    std::vector<ValueContext *> values;
    antlr4::Token *localnameToken = nullptr;
    std::vector<antlr4::Token *> blocks;
    PhiContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    TypeContext *type();
    std::vector<antlr4::tree::TerminalNode *> OpenBracket();
    antlr4::tree::TerminalNode* OpenBracket(size_t i);
    std::vector<antlr4::tree::TerminalNode *> CloseBracket();
    antlr4::tree::TerminalNode* CloseBracket(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Flag();
    antlr4::tree::TerminalNode* Flag(size_t i);
    std::vector<ValueContext *> value();
    ValueContext* value(size_t i);
    std::vector<antlr4::tree::TerminalNode *> LocalName();
    antlr4::tree::TerminalNode* LocalName(size_t i);

   
  };

  PhiContext* phi();

  class  LandingPadContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::TypeContext *target = nullptr;
    antlr4::Token *s62 = nullptr;
    std::vector<antlr4::Token *> flags;
    LlvmIrParser::TypedValueContext *typedValueContext = nullptr;
    std::vector<TypedValueContext *> operands;
    LandingPadContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    TypeContext *type();
    std::vector<TypedValueContext *> typedValue();
    TypedValueContext* typedValue(size_t i);

   
  };

  LandingPadContext* landingPad();

  class  AttachmentContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *kind = nullptr;
    antlr4::Token *id = nullptr;
    LlvmIrParser::MetadataNodeContext *node = nullptr;
    AttachmentContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *MetadataName();
    antlr4::tree::TerminalNode *MetadataId();
    MetadataNodeContext *metadataNode();

   
  };

  AttachmentContext* attachment();

  class  DebugRecordContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *kind = nullptr;
    LlvmIrParser::MetadataContext *metadataContext = nullptr;
    std::vector<MetadataContext *> arguments;
    DebugRecordContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    antlr4::tree::TerminalNode *DebugRecordKind();
    std::vector<MetadataContext *> metadata();
    MetadataContext* metadata(size_t i);

   
  };

  DebugRecordContext* debugRecord();

  class  NamedMetadataContext : public antlr4::ParserRuleContext {
  public:
    NamedMetadataContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *MetadataName();
    antlr4::tree::TerminalNode *Equals();
    antlr4::tree::TerminalNode *OpenTuple();
    antlr4::tree::TerminalNode *CloseBrace();
    std::vector<MetadataContext *> metadata();
    MetadataContext* metadata(size_t i);

   
  };

  NamedMetadataContext* namedMetadata();

  class  MetadataBodyContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::MetadataNodeContext *node = nullptr;
    MetadataBodyContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *EOF();
    MetadataNodeContext *metadataNode();

   
  };

  MetadataBodyContext* metadataBody();

  class  MetadataNodeContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *kind = nullptr;
    LlvmIrParser::MetadataFieldContext *metadataFieldContext = nullptr;
    std::vector<MetadataFieldContext *> fields;
    MetadataNodeContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *CloseBrace();
    antlr4::tree::TerminalNode *OpenTuple();
    std::vector<MetadataFieldContext *> metadataField();
    MetadataFieldContext* metadataField(size_t i);
    antlr4::tree::TerminalNode *OpenParenthesis();
    antlr4::tree::TerminalNode *CloseParenthesis();
    antlr4::tree::TerminalNode *MetadataName();

   
  };

  MetadataNodeContext* metadataNode();

  class  MetadataFieldContext : public antlr4::ParserRuleContext {
  public:
    antlr4::Token *name = nullptr;
    LlvmIrParser::FieldValueContext *content = nullptr;
    MetadataFieldContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    FieldValueContext *fieldValue();
    antlr4::tree::TerminalNode *Label();

   
  };

  MetadataFieldContext* metadataField();

  class  FieldValueContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::MetadataContext *asMetadata = nullptr;
    FieldValueContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    std::vector<MetadataContext *> metadata();
    MetadataContext* metadata(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Word();
    antlr4::tree::TerminalNode* Word(size_t i);
    std::vector<antlr4::tree::TerminalNode *> Integer();
    antlr4::tree::TerminalNode* Integer(size_t i);
    antlr4::tree::TerminalNode *OpenBrace();
    antlr4::tree::TerminalNode *CloseBrace();
    antlr4::tree::TerminalNode *String();
    antlr4::tree::TerminalNode *HexInteger();
    antlr4::tree::TerminalNode *True();
    antlr4::tree::TerminalNode *False();
    antlr4::tree::TerminalNode *Null();

   
  };

  FieldValueContext* fieldValue();

  class  MetadataContext : public antlr4::ParserRuleContext {
  public:
    LlvmIrParser::MetadataNodeContext *node = nullptr;
    LlvmIrParser::TypedValueContext *asValue = nullptr;
    MetadataContext(antlr4::ParserRuleContext *parent, size_t invokingState);
    virtual size_t getRuleIndex() const override;
    antlr4::tree::TerminalNode *MetadataId();
    antlr4::tree::TerminalNode *MetadataString();
    MetadataNodeContext *metadataNode();
    TypedValueContext *typedValue();

   
  };

  MetadataContext* metadata();


  // By default the static state used to implement the parser is lazily initialized during the first
  // call to the constructor. You can call this function if you wish to initialize the static state
  // ahead of time.
  static void initialize();

private:
};

}  // namespace brownout::grammar
