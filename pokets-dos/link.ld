/* The memory map of every program: one 64 KiB segment, with CS = DS = ES = SS,
 * linked at offset 0 so that the EXE needs no relocations. */

ENTRY(_start)

SEGMENT_SIZE = 0x10000;
/* build.rs may give a program another size. */
STACK_SIZE = DEFINED(OWN_STACK_SIZE) ? OWN_STACK_SIZE : 0x3000;

SECTIONS
{
    /* In the file. */
    .text 0 : { KEEP(*(.text.start)) *(.text .text.*) }
    .rodata : { *(SORT_BY_ALIGNMENT(.rodata*)) }
    .data : { *(.data .data.*) }

    /* Zeroed at start-up. */
    .bss (NOLOAD) : {
        __bss_start = .;
        *(.bss .bss.*)
        __bss_size = ABSOLUTE(. - __bss_start);
    }
    __bss_end = .;

    /* The stack grows down from the end of the segment. */
    __stack_top = ABSOLUTE(SEGMENT_SIZE - 16);
    __stack_limit = ABSOLUTE(__stack_top - STACK_SIZE);

    /DISCARD/ : { *(.eh_frame*) *(.comment) *(.note*) }
}

/* DOSBox wraps an offset past 0xFFFF; a real 386 faults. */
ASSERT(__bss_end <= __stack_limit, "code, data and stack do not fit in one 64 KiB segment")
