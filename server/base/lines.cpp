#include "base/lines.h"

#include <algorithm>

#include "base/limits.h"
#include "base/line_splitter.h"
#include "base/zstd_lines.h"

namespace wi {
namespace {

ReadEnd read_plain_lines(const InputFile& file, ByteRange range, LineSink& sink) {
  LineSplitter lines(sink, LineSplitter::Offsets::CountBytes, range.from);
  // Reads start small, because many a caller wants only the first line.
  std::size_t chunk = 4 * limits::kKiB;
  for (std::uint64_t position = range.from; position < range.until && sink.wants_more();) {
    const std::size_t count = file.read_at(position, lines.room_for(std::min(chunk, range.until - position)));
    if (count == 0) break;
    lines.commit(count);
    position += count;
    chunk = std::min(2 * chunk, 256 * limits::kKiB);
  }
  return {.settled = lines.offset(), .is_torn = lines.is_mid_line()};
}

}  // namespace

ReadEnd read_lines(const InputFile& file, Compression compression, ByteRange range, LineSink& sink) {
  return compression == Compression::Zstd ? read_zstd_lines(file, range, sink)
                                          : read_plain_lines(file, range, sink);
}

}  // namespace wi
