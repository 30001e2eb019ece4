#pragma once

#include "base/fs/lines.h"

namespace wi {

/// `read_lines` for a log, with work in proportion to the file's size, however far it expands. What is passed
/// over for that, and a last line that is too long before it has ended, each get a warning.
ReadEnd read_bounded_lines(const InputFile& file, Compression compression, ByteRange range, LineSink& sink);

}  // namespace wi
