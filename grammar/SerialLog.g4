// One line of a serial console, after escape sequences and line noise are gone.
// Every input is a line: what fits nothing else is a run of symbols.
grammar SerialLog;

line : prefix* (plain item*)? EOF ;

// The literal parts of a pack's pattern, which have no prefix.
excerpt : item* EOF ;

// What the kernel or a capture tool puts in front of a message. Prefixes stack.
prefix : KERNEL_TIME | LOG_LEVEL | CAPTURE_TIME | SECONDS ;

// Inside a line, a kernel time may open a second message; other times are only text.
item : plain | time | timeAsText ;

plain : field | tag | number | word | symbol ;

field      : key equalsSign number? ;
key        : WORD ;
equalsSign : EQUALS ;
number     : HEX | DECIMAL ;
tag        : TAG ;
word       : WORD | GROUPED ;
symbol     : EQUALS | SYMBOL ;
time       : KERNEL_TIME ;
timeAsText : LOG_LEVEL | CAPTURE_TIME | SECONDS ;

// <6>[    5.204113][    T1]
KERNEL_TIME : LOG_LEVEL? ('[' ' '* FRACTION ']' CALLER? | CALLER) ;
LOG_LEVEL   : '<' DIGIT DIGIT? '>' ;

CAPTURE_TIME
    : WALL_CLOCK                                      // GitHub Actions, ts
    | '[' WALL_CLOCK ']'                              // Jenkins, minicom, dmesg -T
    | '[' ' '* (FRACTION | WALL_CLOCK) ' '+ FRACTION ']'  // grabserial
    ;

// "  55.412 ", as a boot gate or `ts -s %.s` writes it
SECONDS : DIGIT+ '.' DIGIT DIGIT DIGIT+ ;

TAG     : '[' [A-Z] [A-Z0-9_]+ ']' ;
HEX     : '0' [xX] [0-9a-fA-F]+ ;
DECIMAL : DIGIT+ ;

// 12,000 and 1.5 are one token, so that nothing reads them as 12 and 1.
GROUPED : DIGIT+ ([.,'\u2019\u00A0\u202F] DIGIT+)+ ;

WORD   : [a-zA-Z_] LETTER_OR_DIGIT* ('-' LETTER_OR_DIGIT+)* ;
EQUALS : '=' ;
SPACE  : [ \t\u00A0]+ -> skip ;
SYMBOL : . ;

fragment DIGIT           : [0-9] ;
fragment LETTER_OR_DIGIT : [a-zA-Z0-9_] ;
fragment FRACTION        : DIGIT+ '.' DIGIT+ ;
fragment CALLER          : '[' ' '* [TC] DIGIT+ ']' ;
fragment TWO             : DIGIT DIGIT ;
fragment CLOCK           : TWO ':' TWO ':' TWO ([.,] DIGIT+)? ;
fragment DAY_OR_MONTH    : [A-Z] [a-z] [a-z] ' '+ ;
fragment WALL_CLOCK
    : TWO TWO '-' TWO '-' TWO [T ] CLOCK ('Z' | [+-] TWO ':'? TWO)?
    | DAY_OR_MONTH DAY_OR_MONTH DIGIT DIGIT? ' ' CLOCK ' ' TWO TWO
    | (DAY_OR_MONTH DIGIT DIGIT? ' ')? CLOCK
    ;
