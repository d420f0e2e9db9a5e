/* What the encoder and the decoder of the datatype message (format specification IV.A.2.d) share. */
#ifndef TYPE_MESSAGE_H
#define TYPE_MESSAGE_H

enum {
    MESSAGE_VERSION_FIRST = 1,
    MESSAGE_VERSION_ARRAYS = 2,
    MESSAGE_VERSION_PACKED = 3, /* names without padding, short offsets, VAX order */
    MESSAGE_VERSION_REFERENCES = 4,
    MESSAGE_VERSION_COMPLEX = 5 /* only read */
};

/* The class bit field of numbers. */
enum {
    FLAG_BIG_ENDIAN = 0x01,
    FLAG_LOW_PAD = 0x02,
    FLAG_HIGH_PAD = 0x04,
    FLAG_SIGNED = 0x08,
    FLAG_INNER_PAD = 0x08,
    FLAG_LEADING_BIT_SET = 0x10,
    FLAG_LEADING_BIT_IMPLIED = 0x20,
    FLAG_VAX = 0x40
};

enum {
    REFERENCE_ENCODING_VERSION = 1,
    /* The two bytes before the message in H5Tencode's output: the message type and a version. */
    SERIAL_KIND = 3,
    SERIAL_VERSION = 0
};

#endif
