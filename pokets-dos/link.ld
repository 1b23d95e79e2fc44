/* The memory map of every program: one 64 KiB segment, with CS = DS = ES = SS,
 * linked at offset 0 so that the EXE needs no relocations. */

ENTRY(_start)

/* DOSBox wraps an offset past 0xFFFF; a real 386 faults. The last paragraph is left unused. */
MEMORY
{
    DOS_SEGMENT : ORIGIN = 0, LENGTH = 0x10000 - 16
    /* No real addresses: art.rs turns them into segments. */
    ART : ORIGIN = 0x40000000, LENGTH = 0x10000000
}

SECTIONS
{
    /* In the file. */
    .text : {
        /* Each of these three runs on into the next. */
        KEEP(*(.text.start)) *(.text.load_art) KEEP(*(.text.enter))
        *(.text .text.*)
    } > DOS_SEGMENT
    .rodata : { *(SORT_BY_ALIGNMENT(.rodata*)) } > DOS_SEGMENT
    .data : { *(.data .data.*) } > DOS_SEGMENT

    /* Zeroed at start-up. The heap, if there is one, is in here. */
    .bss (NOLOAD) : {
        __bss_start = .;
        *(.bss .bss.*)
        __bss_size = ABSOLUTE(. - __bss_start);
        __bss_end = .;
    } > DOS_SEGMENT

    /* `program!` sets the size. The stack grows down from the end of the segment,
     * so this section only makes sure that it has its room. */
    .stack (NOLOAD) : { . += __stack_size; } > DOS_SEGMENT
    __stack_top = ABSOLUTE(LENGTH(DOS_SEGMENT));
    __stack_limit = ABSOLUTE(__stack_top - __stack_size);

    /* At the end of the file, for art.s to read. */
    .art : { *(.art) . = ALIGN(16); } > ART
    __art_paragraphs = ABSOLUTE(MIN(SIZEOF(.art) / 16, 0xA000));

    /DISCARD/ : { *(.eh_frame*) *(.comment) *(.note*) }
}
