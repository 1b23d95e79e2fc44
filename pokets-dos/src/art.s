# Reads the art from the end of the program's own file to just past its annex, before `main`.
# The linker puts this between the two parts of start.s, if anything uses art.

.pushsection .text.load_art, "ax"
.global __load_art
__load_art:
    mov ax, cs
    sub ax, 0x10
    mov fs, ax                  # the prefix
    mov bx, word ptr fs:[2]     # the first segment that is not ours
    sub bx, ax
    mov ax, offset __art_paragraphs + {program}
    cmp bx, ax
    jb .Lshort_of_memory

    # The environment ends with two zeros. A count follows, and then the program's path.
    mov ds, word ptr fs:[0x2C]
    xor si, si
.Lin_environment:
    inc si
    cmp word ptr [si - 1], 0
    jne .Lin_environment
    lea dx, [si + 3]
    mov ax, 0x3D00              # open
    call .Lfile_service
    mov bx, ax

    # The header says where the program ends: in which page of 512 bytes, and how far into it.
    mov cx, 6
    sub sp, cx
    mov dx, sp
    mov ah, 0x3F                # read
    call .Lfile_service
    pop ax
    pop dx
    pop cx
    movzx ecx, cx
    shl ecx, 9
    neg dx
    and edx, 511
    sub ecx, edx
    mov dx, cx
    shr ecx, 16
    mov ax, 0x4200              # seek
    call .Lfile_service

    # SI paragraphs are still to be read, to segment DI.
    mov si, offset __art_paragraphs
    mov di, cs
    add di, {start}
.Lnext_part:
    mov cx, 0x800
    cmp cx, si
    jbe .Lread_part
    mov cx, si
.Lread_part:
    mov ds, di
    add di, cx
    sub si, cx
    shl cx, 4
    xor dx, dx
    mov ah, 0x3F                # read
    call .Lfile_service
    cmp ax, cx
    jne .Lunreadable
    test si, si
    jnz .Lnext_part
    mov ah, 0x3E                # close
    int 0x21
    jmp .Lloaded

.Lfile_service:
    int 0x21
    push cs
    pop ds
    jc .Lunreadable
    ret

.Lshort_of_memory:
    add ax, 63
    shr ax, 6                   # kilobytes
    mov di, offset .Lkilobytes
    mov bl, 10
.Lnext_digit:
    div bl
    add ah, 0x30
    dec di
    mov byte ptr [di], ah
    and ax, 0xFF
    jnz .Lnext_digit
    mov dx, offset .Lneeds
    mov ah, 0x09                # print up to the dollar sign
    int 0x21
    mov dx, di
    jmp .Lgive_up
.Lunreadable:
    mov dx, offset .Lno_art
.Lgive_up:
    mov ah, 0x09
    int 0x21
    mov ax, 0x4C01
    int 0x21
.Lloaded:
.popsection

.pushsection .data.load_art, "aw"
.Lneeds:
    .ascii "Needs at least $000"
.Lkilobytes:
    .ascii " KB of free memory.\r\n$"
.Lno_art:
    .ascii "Cannot read the pictures and sounds at the end of this program's file.\r\n$"
.popsection
