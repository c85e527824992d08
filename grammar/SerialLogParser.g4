// One line of a serial console, after escape sequences and line noise are gone.
// Every input is a line: what fits nothing else is a run of symbols.
parser grammar SerialLogParser;

options { tokenVocab = SerialLogLexer; }

line : (stamp | label)* item* EOF ;

// The literal parts of a pack's pattern, which have no prefix.
excerpt : item* EOF ;

// What the kernel or a capture tool puts in front of a message. Prefixes stack.
stamp : KERNEL_STAMP | CAPTURE_STAMP | PRIORITY ;

// A prefix that names the writer. A pattern may spell it out, so it is matched too.
label : LABEL ;

item : field | tag | number | word | symbol | time ;

field      : key equalsSign number? ;
key        : WORD ;
equalsSign : EQUALS ;
number     : HEX | DECIMAL ;
tag        : TAG ;
word       : WORD | GROUPED | TIME_AS_TEXT ;
symbol     : EQUALS | SYMBOL ;
time       : KERNEL_TIME ;
