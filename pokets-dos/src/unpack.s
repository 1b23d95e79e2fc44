# The unpacker of a packed EXE. It is linked but not part of the program:
# `cargo pokets` puts it at __packed_start, where the checks of start.s end, with
# the rest of the program as a ZX0 stream at __unpack_stream. It moves stream
# and decoder to the top of the segment, and decodes the program into its place.

.pushsection .unpacker, ""
.global __unpack_stream, __unpack_length, __unpack_ceiling

# The decoder ends here. The kilobyte above is stack, for interrupts.
.set TOP, 0xFC00
.set DECODER_SIZE, .Lend - .Ldecode
.set __unpack_ceiling, TOP - DECODER_SIZE
.set .Lbefore_stream, __packed_start + (__unpack_stream - .Lmove) - 1

# In Intel syntax, `call` and `ret` are their longer 32-bit forms.
.macro call16 target
    .att_syntax
    callw \target
    .intel_syntax noprefix
.endm
.macro ret16
    .att_syntax
    retw
    .intel_syntax noprefix
.endm

.Lmove:
    mov sp, offset __stack_top
    mov cx, offset DECODER_SIZE # the packer adds the stream's length
    .set __unpack_length, . - 2
    mov si, offset .Lbefore_stream
    add si, cx
    mov di, TOP - 1
    std                         # last byte first, as the two places may overlap
    rep movsb
    cld
    lea si, [di + 1]
    mov edi, offset __packed_start
    push di                     # where the decoder returns to
    mov ax, offset __unpack_ceiling
    jmp ax
__unpack_stream:

# SI reads and DI writes. BX is minus the distance of the last match. AL holds
# unread bits, followed by a 1. CX is 0 between copies.
.Ldecode:
    mov al, 0x80
    or bx, -1
.Lliterals:
    call16 .Lnumber
    rep movsb
    call16 .Lbit
    jc .Lnew_distance
    call16 .Lnumber
.Lmatch:
    push si
    lea si, [bx + di]
    rep movsb
    pop si
    call16 .Lbit
    jnc .Lliterals
.Lnew_distance:
    call16 .Lnumber             # the distance in 128s, rounded up; 256 ends the stream
    neg cl
    jz .Lrestore_calls
    mov bh, cl
    mov bl, byte ptr [si]       # seven more bits of it, and the length's first bit
    inc si
    rcr bx, 1                   # `neg` left the sign in the carry
    mov cx, 1
    call16 .Lnumber_begun
    inc cx
    jmp .Lmatch

# Makes the target of each `call` (66 E8 and four bytes, ending at DI) relative again.
.Lrestore_calls:
    cmp word ptr [di - 6], 0xE866
    jne .Lno_call
    sub dword ptr [di - 4], edi
.Lno_call:
    dec di
    cmp di, offset __packed_start + 6
    jae .Lrestore_calls
    ret16

# Reads an interlaced Elias gamma code into CX: a 0 before each digit, then a 1.
.Lnumber:
    inc cx
.Ldigit:
    call16 .Lbit
.Lnumber_begun:
    jc .Lreturn
    call16 .Lbit
    adc cx, cx
    jmp .Ldigit

# Reads one bit into the carry.
.Lbit:
    add al, al
    jnz .Lreturn
    lodsb                       # that was the closing 1, which closes this byte too
    adc al, al
.Lreturn:
    ret16
.Lend:

.purgem call16
.purgem ret16
.popsection
