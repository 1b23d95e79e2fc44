# AGENT.COM stays in memory beside the game, and does what DOSBox's shell cannot:
#
# - It notes in Y:\STATUS how each program that the shell starts has ended. The shell keeps an
#   errorlevel from the host, and says nothing at all of a program that it could not load.
# - It puts Y:\STDIN, Y:\STDOUT and Y:\STDERR, where they exist, in the place of the console. The
#   shell can redirect neither standard error nor a batch file.
# - It flushes every write. DOSBox buffers them, and a hung DOSBox has to be killed.
# - It goes to drive C:, which DOSBox-X's shell refuses to do once the mounts are locked.
#
# Where the game has a drive Y:, every "Y:" in the program is given another letter.
#
# To rebuild it, as a test does to compare the two:
#   as --32 agent.s -o agent.o && ld -m elf_i386 -Ttext=0x100 --oformat=binary agent.o -o agent.com

        .intel_syntax noprefix
        .code16
        .arch i8086
        .globl _start

        .set PSP_PARENT, 0x16
        .set PSP_ENVIRONMENT, 0x2C
        .set PSP_STACK, 0x2E

# Calls DOS past our own hook.
        .macro dos
        pushf
        call dword ptr cs:[previous]
        .endm

_start: jmp install

previous:       .long 0
depth:          .byte 0                 # how many programs are running
status:         .ascii "?000"           # first `*` running, ` ` ended, or `!` not loaded
status_name:    .asciz "Y:\\STATUS"
no_load_name:   .asciz "Y:\\NOLOAD"
stream_names:   .ascii "Y:\\STDIN\0\0" "Y:\\STDOUT\0" "Y:\\STDERR\0"
        .set NAME_LENGTH, 10

# INT 21h.
hook:   cmp ah, 0x40
        je write
        cmp ax, 0x4B00
        je exec
        cmp ah, 0x02
        je print
        cmp ah, 0x09
        je print
        cmp ah, 0x06
        jne 1f
        cmp dl, 0xFF                    # that one reads a key
        jne print
1:      jmp dword ptr cs:[previous]

print:  dos
        call flush_output
        iret

write:  dos
        jc return_carry
        call flush
        clc
        jmp return_carry

exec:   call flush_output               # what the shell has echoed did not pass through the hook
        cmp byte ptr cs:[depth], 0
        jne nested
        call redirect                   # again, as the shell ends each `>` by reopening the console
        cmp byte ptr cs:[status], '!'   # a later success must not hide that
        je nested
        xchg bx, dx
        cmp word ptr [bx], 0x3A5A       # "Z:", DOSBox's own: what counts is what LOADFIX starts
        je 1f
        cmp word ptr [bx], 0x3A59       # "Y:", our own
1:      xchg bx, dx
        je nested
        mov byte ptr cs:[status], '*'
        call report
        inc byte ptr cs:[depth]
        dos
        dec byte ptr cs:[depth]         # keeps the carry
        pushf
        push ax
        mov byte ptr cs:[status], '!'
        jc 1f
        mov byte ptr cs:[status], ' '
        mov ah, 0x4D                    # the errorlevel; no DOSBox forgets it when asked
        dos
1:      aam
        add al, '0'
        mov cs:[status + 3], al
        mov al, ah
        aam
        add ax, 0x3030
        xchg al, ah
        mov cs:[status + 1], ax
        call report
        pop ax
        popf
return_carry:
        push bp
        mov bp, sp
        rcr byte ptr [bp + 6], 1        # into the flags that the caller gets back
        rol byte ptr [bp + 6], 1
        pop bp
        iret

nested: jmp dword ptr cs:[previous]

flush_output:
        push bx
        mov bx, 1
        call flush
        pop bx
        ret

# Flushes handle BX. DOSBox 0.74 ignores "commit file", but a seek to where it is does the same.
flush:  push ax
        push cx
        push dx
        mov ax, 0x4201
        xor cx, cx
        xor dx, dx
        dos
        pop dx
        pop cx
        pop ax
        ret

report: push si
        mov si, offset write_status
        jmp keeping_registers

redirect:
        push si
        mov si, offset open_streams

# Calls SI, which the caller has pushed, with our own data segment.
keeping_registers:
        push ax
        push bx
        push cx
        push dx
        push ds
        push cs
        pop ds
        call si
        pop ds
        pop dx
        pop cx
        pop bx
        pop ax
        pop si
        ret

write_status:
        mov ax, 0x3D01                  # the host has made it, so a full disk does not matter
        mov dx, offset status_name
        dos
        jc 1f
        xchg ax, bx
        mov ah, 0x40
        mov cx, 4
        mov dx, offset status
        dos
        call close
1:      cmp byte ptr [status], '!'
        jne done
        mov ah, 0x3C                    # a batch file can only ask whether a file exists
        xor cx, cx
        mov dx, offset no_load_name
        dos
        jc done
        xchg ax, bx
close:  mov ah, 0x3E
        dos
done:   ret

open_streams:
        xor si, si                      # the handle
1:      mov ax, 0x4400                  # is it the console?
        mov bx, si
        dos
        jc 3f
        test dl, 0x80
        jz 3f
        test dl, 0x03
        jz 3f
        mov ax, NAME_LENGTH
        mul si
        add ax, offset stream_names
        xchg ax, dx
        mov ax, 0x3D42                  # to read and write, shared
        dos
        jc 3f
        xchg ax, bx
        test si, si
        jz 2f
        mov ax, 0x4202                  # output goes after what is there
        xor cx, cx
        xor dx, dx
        dos
2:      mov ah, 0x46
        mov cx, si
        dos
        call close
3:      inc si
        cmp si, 3
        jb 1b
        ret

# Nothing from here on stays in memory.
install:
        mov ax, 0x3521
        int 0x21
        mov [previous], bx
        mov [previous + 2], es

        mov ah, 0x50                    # the handles to change are the shell's
        mov bx, [PSP_PARENT]
        mov es, bx
        push es:[PSP_STACK]             # each call notes our stack there, and the shell needs its own
        push es:[PSP_STACK + 2]
        int 0x21
        call redirect
        mov ah, 0x50
        mov bx, cs
        int 0x21
        pop es:[PSP_STACK + 2]
        pop es:[PSP_STACK]

        mov ah, 0x0E                    # select drive C:
        mov dl, 2
        int 0x21
        mov ah, 0x49                    # free the environment
        mov es, [PSP_ENVIRONMENT]
        int 0x21
        mov ax, 0x2521
        mov dx, offset hook
        int 0x21
        mov dx, offset install + 15
        mov cl, 4
        shr dx, cl
        mov ax, 0x3100
        int 0x21
