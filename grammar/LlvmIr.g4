// LLVM's textual IR, as versions 8 to 22 write it.
//
// The front end enters at `entity` and `statement` and builds no child lists, so whatever it reads has a label.
// Keywords that play one part share a token, which keeps the parser small. Every decision is SLL.
grammar LlvmIr;

module
    : (entity | functionDefinition)* EOF
    ;

functionDefinition
    : definitionHead statement+ '}'
    ;

// ---------------------------------------------------------------------------------------------------------------
// The top level

entity
    : asTarget=targetDefinition
    | asPreamble=preamble
    | asComdat=comdatDefinition
    | asType=typeDefinition
    | asGlobal=globalDefinition
    | asDeclaration=declaration
    | asAttributes=attributeGroup
    | asNamedMetadata=namedMetadata
    | useListOrder
    | MetadataDefinition
    | SummaryEntry
    ;

targetDefinition
    : 'target' (isTriple='triple' | 'datalayout') '=' text=String
    ;

preamble
    : 'source_filename' '=' String
    | 'module' 'asm' String
    ;

comdatDefinition
    : name=ComdatName '=' 'comdat' selection=ComdatSelection
    ;

typeDefinition
    : name=LocalName '=' 'type' ('opaque' | body=type)
    ;

globalDefinition
    : name=GlobalName '=' linkage=(Linkage | 'weak' | 'external')? qualifiers+=qualifier*
      ( kind=('global' | 'constant') valueType=type initializer=constant?
      | kind=('alias' | 'ifunc') valueType=type ',' (aliasee=typedConstant | untypedAliasee=constantExpression)
      )
      (',' (properties+=property | attachments+=attachment))* attributes+=functionAttribute*
    ;

qualifier
    : Visibility
    | UnnamedAddress
    | 'externally_initialized'
    | 'thread_local' ('(' ThreadLocalModel ')')?
    | addressSpace
    ;

property
    : kind=('section' | 'partition' | 'code_model' | 'gc') text=String
    | kind='comdat' ('(' ComdatName ')')?
    | kind='align' number=Integer
    | kind=SanitizerMark
    ;

declaration
    : 'declare' attachments+=attachment* head=signature
    ;

definitionHead
    : 'define' head=signature attachments+=attachment* '{'
    ;

signature
    : linkage=(Linkage | 'weak' | 'external')? qualifiers+=Visibility* convention=callingConvention?
      resultAttributes+=parameterAttribute* result=type name=GlobalName
      '(' (parameters+=parameter (',' parameters+=parameter)* (',' variadic='...')? | variadic='...')? ')'
      unnamed=UnnamedAddress? space=addressSpace? (attributes+=functionAttribute | properties+=property)*
      ('prefix' prefix=typedConstant)? ('prologue' prologue=typedConstant)?
      ('personality' personality=typedConstant)?
    ;

parameter
    : valueType=type attributes+=parameterAttribute* name=LocalName?
    ;

useListOrder
    : ('uselistorder' (typedValue | label) | 'uselistorder_bb' GlobalName ',' LocalName)
      ',' '{' Integer (',' Integer)* '}'
    ;

// ---------------------------------------------------------------------------------------------------------------
// Attributes

attributeGroup
    : 'attributes' name=AttributeGroupId '=' body='{' (functionAttribute | ('align' | 'alignstack') '=' Integer)* '}'
    ;

callingConvention
    : CallingConvention
    | 'cc' Integer
    | 'riscv_vls_cc' '(' Integer ')'
    ;

parameterAttribute
    : kind=(ParameterAttribute | SharedAttribute | 'signext' | 'swifterror')
    | kind=(TypeAttribute | 'byval' | 'inalloca') ('(' pointee=type ')')?
    | kind='align' (number=Integer | '(' number=Integer ')')
    | kind=(Dereferenceable | 'alignstack') '(' Integer ')'
    | kind='range' '(' IntegerType Integer ',' Integer ')'
    | kind='initializes' '(' integerPair (',' integerPair)* ')'
    | kind='nofpclass' '(' (Word | Integer | Flag | 'sub')+ ')'
    | kind='captures' '(' effects ')'
    | kind=String ('=' String)?
    ;

functionAttribute
    : group=AttributeGroupId
    | FunctionAttribute
    | SharedAttribute
    | 'uwtable' ('(' Word ')')?
    | (CountAttribute | 'alignstack') '(' Integer (',' Integer)? ')'
    | 'allockind' '(' String ')'
    | 'memory' '(' effects ')'
    | String ('=' String)?
    ;

effects
    : Label? (Word | 'none') (',' Label? (Word | 'none'))*
    ;

integerPair
    : '(' Integer ',' Integer ')'
    ;

// ---------------------------------------------------------------------------------------------------------------
// Types

type
    : ( base=(IntegerType | SimpleType | LocalName | 'ptr' | 'void' | 'metadata')
      | base='[' count=Integer 'x' members+=type ']'
      | base='<' (scalable='vscale' 'x')? count=Integer 'x' members+=type '>'
      | base='{' (members+=type (',' members+=type)*)? '}'
      | base='<{' (members+=type (',' members+=type)*)? '}' '>'
      )
      suffixes+=typeSuffix*
    ;

typeSuffix
    : '*'
    | space=addressSpace
    | '(' (parameters+=type (',' parameters+=type)* (',' variadic='...')? | variadic='...')? ')'
    ;

addressSpace
    : 'addrspace' '(' number=Integer ')'
    ;

// ---------------------------------------------------------------------------------------------------------------
// Values and constants

typedValue
    : valueType=type content=value
    ;

value
    : LocalName
    | asConstant=constant
    ;

typedConstant
    : valueType=type content=constant
    ;

constant
    : Integer | HexInteger | Float | HexFloat | 'true' | 'false'
    | 'null' | 'none' | 'undef' | 'poison' | 'zeroinitializer'
    | ByteString
    | ('dso_local_equivalent' | 'no_cfi')? symbol=GlobalName
    | 'blockaddress' '(' symbol=GlobalName ',' block=LocalName ')'
    | '[' (elements+=typedConstant (',' elements+=typedConstant)*)? ']'
    | '{' (elements+=typedConstant (',' elements+=typedConstant)*)? '}'
    | '<{' (elements+=typedConstant (',' elements+=typedConstant)*)? '}' '>'
    | '<' elements+=typedConstant (',' elements+=typedConstant)* '>'
    | 'splat' '(' elements+=typedConstant ')'
    | expression=constantExpression
    ;

constantExpression
    : opcode=(BinaryOpcode | 'sub' | UnaryOpcode | ListOpcode) flags+=Flag*
      '(' operands+=typedConstant (',' operands+=typedConstant)* ')'
    | opcode=CompareOpcode predicate=(Predicate | 'true' | 'false')
      '(' operands+=typedConstant ',' operands+=typedConstant ')'
    | opcode=CastOpcode '(' operands+=typedConstant 'to' target=type ')'
    | opcode=AggregateOpcode '(' operands+=typedConstant (',' operands+=typedConstant)? (',' indices+=Integer)+ ')'
    | opcode='getelementptr' flags+=Flag* ('inrange' range=integerPair)?
      '(' subject=type (',' 'inrange'? operands+=typedConstant)+ ')'
    ;

// ---------------------------------------------------------------------------------------------------------------
// Instructions

statement
    : Label
    | record=debugRecord
    | useListOrder
    | (name=LocalName '=')?
      ( asComputation=computation
      | asMemoryAccess=memoryAccess
      | asCall=call
      | asTerminator=terminator
      | asPhi=phi
      | asLandingPad=landingPad
      )
      (',' attachments+=attachment)*
    ;

computation
    : opcode=(BinaryOpcode | 'sub') flags+=Flag* operands+=typedValue ',' right=value
    | opcode=CompareOpcode flags+=Flag* predicate=(Predicate | 'true' | 'false') operands+=typedValue ',' right=value
    | opcode=UnaryOpcode flags+=Flag* operands+=typedValue
    | opcode=ListOpcode flags+=Flag* operands+=typedValue ',' operands+=typedValue (',' operands+=typedValue)?
    | opcode=CastOpcode flags+=Flag* operands+=typedValue 'to' target=type
    | opcode=AggregateOpcode operands+=typedValue (',' operands+=typedValue)? (',' indices+=Integer)+
    | opcode='getelementptr' flags+=Flag* subject=type (',' operands+=typedValue)+
    ;

memoryAccess
    : ( opcode='alloca' flags+=('inalloca' | 'swifterror')* subject=type (',' operands+=typedValue)?
      | opcode='load' isAtomic='atomic'? isVolatile='volatile'? target=type ',' operands+=typedValue atomicity=ordering?
      | opcode='store' isAtomic='atomic'? isVolatile='volatile'? operands+=typedValue ',' operands+=typedValue
        atomicity=ordering?
      | opcode='atomicrmw' isVolatile='volatile'? operation=(BinaryOpcode | 'sub' | RmwOperation)
        operands+=typedValue ',' operands+=typedValue atomicity=ordering
      | opcode='cmpxchg' flags+='weak'? isVolatile='volatile'?
        operands+=typedValue ',' operands+=typedValue ',' operands+=typedValue atomicity=ordering onFailure=Ordering
      | opcode='fence' atomicity=ordering
      | opcode='va_arg' operands+=typedValue ',' target=type
      )
      (',' ('align' alignment=Integer | space=addressSpace))*
    ;

ordering
    : ('syncscope' '(' scope=String ')')? order=Ordering
    ;

call
    : tail=TailMarker? opcode='call' flags+=Flag* site=callSite
    | opcode='invoke' site=callSite 'to' targets+=label 'unwind' targets+=label
    | opcode='callbr' site=callSite 'to' targets+=label '[' (targets+=label (',' targets+=label)*)? ']'
    ;

callSite
    : convention=callingConvention? resultAttributes+=parameterAttribute* space=addressSpace? result=type
      (callee=value | assembly=inlineAssembly)
      '(' (arguments+=argument (',' arguments+=argument)* (',' '...')? | '...')? ')'
      attributes+=functionAttribute* ('[' bundles+=operandBundle (',' bundles+=operandBundle)* ']')?
    ;

inlineAssembly
    : 'asm' flags+=(AssemblyFlag | 'alignstack' | 'unwind')* text=String ',' constraints=String
    ;

argument
    : 'metadata' asMetadata=metadata
    | valueType=type attributes+=parameterAttribute* content=value
    ;

operandBundle
    : tag=String '(' (operands+=typedValue (',' operands+=typedValue)*)? ')'
    ;

terminator
    : opcode='ret' ('void' | operands+=typedValue)
    | opcode='br' (targets+=label | operands+=typedValue ',' targets+=label ',' targets+=label)
    | opcode='switch' operands+=typedValue ',' targets+=label '[' (operands+=typedValue ',' targets+=label)* ']'
    | opcode='indirectbr' operands+=typedValue ',' '[' (targets+=label (',' targets+=label)*)? ']'
    | opcode='resume' operands+=typedValue
    | opcode='unreachable'
    ;

label
    : 'label' name=LocalName
    ;

phi
    : 'phi' flags+=Flag* target=type
      ('[' values+=value ',' blocks+=LocalName ']' (',' '[' values+=value ',' blocks+=LocalName ']')*)?
    ;

landingPad
    : 'landingpad' target=type flags+='cleanup'? (('catch' | 'filter') operands+=typedValue)*
    ;

// ---------------------------------------------------------------------------------------------------------------
// Metadata

attachment
    : kind=MetadataName (id=MetadataId | node=metadataNode)
    ;

debugRecord
    : kind=DebugRecordKind '(' arguments+=metadata (',' arguments+=metadata)* ')'
    ;

namedMetadata
    : MetadataName '=' '!{' (metadata (',' metadata)*)? '}'
    ;

// What follows the `=` inside a MetadataDefinition. Most of a file with debug information is metadata that nobody
// reads, so each definition is one token until its fields are needed.
metadataBody
    : 'distinct'? node=metadataNode EOF
    ;

metadataNode
    : kind='!{' (fields+=metadataField (',' fields+=metadataField)*)? '}'
    | kind=MetadataName '(' (fields+=metadataField (',' fields+=metadataField)*)? ')'
    ;

metadataField
    : name=Label? content=fieldValue
    ;

fieldValue
    : asMetadata=metadata
    | (Word | Integer) ('|' (Word | Integer))*
    | '{' (metadata (',' metadata)*)? '}'
    | String | HexInteger | 'true' | 'false' | 'null'
    ;

metadata
    : MetadataId
    | MetadataString
    | node=metadataNode
    | asValue=typedValue
    ;

// ---------------------------------------------------------------------------------------------------------------
// Keywords that the front end tells apart by token

Alias: 'alias';
Align: 'align';
Attributes: 'attributes';
BlockAddress: 'blockaddress';
ByValue: 'byval';
Comdat: 'comdat';
Constant: 'constant';
Declare: 'declare';
Define: 'define';
External: 'external';
False: 'false';
Global: 'global';
IndirectFunction: 'ifunc';
Metadata: 'metadata';
None: 'none';
Null: 'null';
Partition: 'partition';
Poison: 'poison';
Pointer: 'ptr';
Section: 'section';
SignExtend: 'signext';
SourceFilename: 'source_filename';
Splat: 'splat';
Target: 'target';
True: 'true';
Type: 'type';
Undef: 'undef';
Void: 'void';
ZeroInitializer: 'zeroinitializer';

Equals: '=';
Star: '*';
OpenParenthesis: '(';
CloseParenthesis: ')';
OpenBracket: '[';
CloseBracket: ']';
OpenBrace: '{';
CloseBrace: '}';
OpenAngle: '<';
CloseAngle: '>';
OpenPacked: '<{';
OpenTuple: '!{';

// ---------------------------------------------------------------------------------------------------------------
// Classes of keywords. A word with a second part to play, such as `sub` or `weak`, is named in the rules instead.

BinaryOpcode
    : 'add' | 'mul' | 'udiv' | 'sdiv' | 'urem' | 'srem' | 'shl' | 'lshr' | 'ashr' | 'and' | 'or' | 'xor'
    | 'fadd' | 'fsub' | 'fmul' | 'fdiv' | 'frem'
    ;

CastOpcode
    : 'trunc' | 'zext' | 'sext' | 'fptrunc' | 'fpext' | 'fptoui' | 'fptosi' | 'uitofp' | 'sitofp'
    | 'ptrtoint' | 'ptrtoaddr' | 'inttoptr' | 'bitcast' | 'addrspacecast'
    ;

UnaryOpcode: 'fneg' | 'freeze';
CompareOpcode: 'icmp' | 'fcmp';
ListOpcode: 'select' | 'extractelement' | 'insertelement' | 'shufflevector';
AggregateOpcode: 'extractvalue' | 'insertvalue';

Predicate: 'eq' | 'ne' | [osu] [gl] [te] | 'oeq' | 'one' | 'ord' | 'uno' | 'ueq' | 'une';

RmwOperation
    : 'xchg' | 'nand' | [uf]? ('max' | 'min') | 'fmaximum' | 'fminimum'
    | 'uinc_wrap' | 'udec_wrap' | 'usub_cond' | 'usub_sat'
    ;

Flag
    : 'inbounds' | 'nusw' | 'nuw' | 'nsw' | 'exact' | 'disjoint' | 'nneg' | 'samesign'
    | 'fast' | 'reassoc' | 'nnan' | 'ninf' | 'nsz' | 'arcp' | 'contract' | 'afn'
    ;

Ordering: 'unordered' | 'monotonic' | 'acquire' | 'release' | 'acq_rel' | 'seq_cst';
TailMarker: 'tail' | 'musttail' | 'notail';
AssemblyFlag: 'sideeffect' | 'inteldialect';

Linkage
    : 'private' | 'internal' | 'available_externally' | 'linkonce' | 'linkonce_odr' | 'weak_odr' | 'common'
    | 'appending' | 'extern_weak'
    ;

Visibility: 'dso_local' | 'dso_preemptable' | 'default' | 'hidden' | 'protected' | 'dllimport' | 'dllexport';
UnnamedAddress: 'unnamed_addr' | 'local_unnamed_addr';
ThreadLocalModel: 'localdynamic' | 'initialexec' | 'localexec';
ComdatSelection: 'any' | 'exactmatch' | 'largest' | 'nodeduplicate' | 'noduplicates' | 'samesize';
SanitizerMark: 'no_sanitize_address' | 'no_sanitize_hwaddress' | 'sanitize_address_dyninit';

// LLVM lists some sixty, nearly all for other targets and nearly all named like `arm_aapcscc`.
CallingConvention
    : [a-z] [a-z0-9_]* 'cc' | 'cc' Digit+
    | ('amdgpu_' | 'aarch64_' | 'ptx_' | 'spir_') [a-z0-9_]+
    ;

ParameterAttribute
    : 'allocalign' | 'allocptr' | 'dead_on_return' | 'dead_on_unwind' | 'immarg' | 'inreg' | 'nest' | 'noalias'
    | 'nocapture' | 'noext' | 'nonnull' | 'noundef' | 'returned' | 'swiftasync' | 'swiftself' | 'writable' | 'zeroext'
    ;

SharedAttribute: 'nofree' | 'readnone' | 'readonly' | 'writeonly';
TypeAttribute: 'byref' | 'elementtype' | 'preallocated' | 'sret';
Dereferenceable: 'dereferenceable' '_or_null'?;
CountAttribute: 'allocsize' | 'vscale_range';

FunctionAttribute
    : 'alwaysinline' | 'argmemonly' | 'builtin' | 'cold' | 'convergent' | 'coro_elide_safe'
    | 'coro_only_destroy_when_complete' | 'disable_sanitizer_instrumentation' | 'fn_ret_thunk_extern' | 'hot'
    | 'hybrid_patchable' | 'inaccessiblemem' '_or_argmem'? 'only' | 'inlinehint' | 'jumptable' | 'minsize'
    | 'mustprogress' | 'naked' | 'null_pointer_is_valid' | 'presplitcoroutine' | 'returns_twice' | 'safestack'
    | 'shadowcallstack' | 'skipprofile' | 'speculatable' | 'speculative_load_hardening' | 'strictfp' | 'willreturn'
    | 'ssp' ('req' | 'strong')?
    | 'opt' ('debug' | 'forfuzzing' | 'none' | 'size')
    | 'no' ( 'builtin' | 'callback' | 'cf_check' | 'createundeforpoison' | 'divergencesource' | 'duplicate'
           | 'implicitfloat' | 'inline' | 'merge' | 'nlazybind' | 'profile' | 'recurse' | 'redzone' | 'return'
           | 'sanitize_bounds' | 'sanitize_coverage' | 'sync' | 'unwind')
    | 'sanitize_' ( 'address' | 'alloc_token' | 'hwaddress' | 'memory' | 'memtag' | 'numerical_stability'
                  | 'realtime' '_blocking'? | 'thread' | 'type')
    ;

SimpleType: 'half' | 'bfloat' | 'float' | 'double' | 'x86_fp80' | 'fp128' | 'x86_mmx' | 'token';
IntegerType: 'i' Digit+;

// ---------------------------------------------------------------------------------------------------------------
// Names and literals

Integer: '-'? Digit+;
HexInteger: [us] '0x' HexDigit+;
Float: [-+]? Digit+ '.' Digit* ([eE] [-+]? Digit+)?;
HexFloat: '0x' [HRKL]? HexDigit+;
String: Quoted;
ByteString: 'c' Quoted;

Label: (NameCharacter+ | Quoted) ':';
GlobalName: '@' (NameCharacter+ | Quoted);
LocalName: '%' (NameCharacter+ | Quoted);
ComdatName: '$' (NameCharacter+ | Quoted);
AttributeGroupId: '#' Digit+;
DebugRecordKind: '#dbg_' ('value' | 'declare' | 'declare_value' | 'assign' | 'label');

// A definition ends with its line, unless the line breaks after an opening bracket or a comma, or before a
// closing bracket.
MetadataDefinition: '!' Digit+ [ \t]* '=' (Quoted | ~["\n;] | [,({] Gap+ | Gap+ [)}])*;
MetadataId: '!' Digit+;
MetadataName: '!' (NameCharacter | '\\')+;
MetadataString: '!' Quoted;
SummaryEntry: '^' Digit+ ~'\n'*;

// Enumerators such as `DW_TAG_member` and `argmem: read`, and misspelled keywords.
Word: NameCharacter+;

Blank: ([ \t\r\n]+ | LineComment | '/*' (~'*' | '*'+ ~[*/])* '*'+ '/') -> skip;
Unknown: .;

fragment Digit: [0-9];
fragment HexDigit: [0-9a-fA-F];
fragment NameCharacter: [-a-zA-Z0-9$._\u0080-\u{10FFFF}];
fragment Quoted: '"' ~["\n]* '"';
fragment LineComment: ';' ~'\n'*;
fragment Gap: [ \t\r\n] | LineComment '\n';
