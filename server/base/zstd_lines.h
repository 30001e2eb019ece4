#pragma once

#include "base/lines.h"

namespace wi {

/// `read_lines` for a chain of zstd frames. A damaged frame gives the lines that decode from it and a
/// warning, and reading goes on at the next frame.
ReadEnd read_zstd_lines(const InputFile& file, ByteRange range, LineSink& sink);

}  // namespace wi
