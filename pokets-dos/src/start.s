# The first instructions of every program. DOS gives us CS = SS = our segment,
# DS = the program segment prefix, and a small stack just past the file's bytes.
# Everything before the 386 test has passed is 8086 code.

.pushsection .text.start, "ax"
.global _start
_start:
    mov bx, word ptr [2]        # the first segment that is not ours
    mov ax, cs
    mov ds, ax
    mov es, ax
    sub bx, ax
    mov dx, offset .Lno_memory
    cmp bh, 0x10                # 0x1000 paragraphs are 64 KiB
    jb .Lrefuse

    # An 8086 cannot clear flag bit 15, and a 286 in real mode cannot set bit 14.
    pushf
    mov ax, 0x4000
    push ax
    popf
    pushf
    pop ax
    popf
    and ah, 0xC0
    mov dx, offset .Lno_386
    cmp ah, 0x40
    je .Lchecked                # a local label: a jump to a global one would be in 386 code

.Lrefuse:
    mov ah, 0x09                # print up to the dollar sign
    int 0x21
    mov ax, 0x4C01
    int 0x21

.Lno_memory:
    .ascii "Needs 65 KB of free memory.\r\n$"
.Lno_386:
    .ascii "Needs a 386 or later.\r\n$"

# In a packed EXE the unpacker is here, until it has put the rest in its place.
.global __packed_start
__packed_start:
.Lchecked:
    # First, because the small stack lies in the data that is zeroed next.
    mov esp, offset __stack_top # all 32 bits: compiled code addresses through ESP
    cld
    mov di, offset __bss_start
    mov cx, offset __bss_size
    xor al, al
    rep stosb
.popsection

.pushsection .text.enter, "ax"
    jmp dos_main
.popsection
