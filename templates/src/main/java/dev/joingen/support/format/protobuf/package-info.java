/** Protobuf, read and written by the classes that protoc has generated. */
@NullMarked
package dev.joingen.support.format.protobuf;

import org.jspecify.annotations.NullMarked;
