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
    const std::size_t count =
        file.read_at(position, lines.room_for(std::min<std::uint64_t>(chunk, range.until - position)));
    if (count == 0) break;
    lines.commit(count);
    position += count;
    chunk = std::min(2 * chunk, 256 * limits::kKiB);
  }
  return {.settled = lines.offset(), .is_torn = lines.is_mid_line()};
}

class IdleSink final : public LineSink {
 public:
  void line(std::string_view /*text*/, std::uint64_t /*offset*/) override {}
  void damage(Warning /*warning*/) override {}
};

}  // namespace

Compression compression_of(const Path& file) {
  return file.extension() == ".zstd" || file.extension() == ".zst" ? Compression::Zstd : Compression::None;
}

ReadEnd read_lines(const InputFile& file, Compression compression, ByteRange range, LineSink& sink) {
  return compression == Compression::Zstd ? read_zstd_lines(file, range, sink)
                                          : read_plain_lines(file, range, sink);
}

std::uint64_t size_of_whole_records(const InputFile& file, Compression compression) {
  const std::uint64_t size = file.status().size;
  if (size == 0 || (compression == Compression::None && file.read_at(size - 1, 1) == "\n")) return size;
  IdleSink sink;
  const ReadEnd end = read_lines(file, compression, {}, sink);
  return end.is_torn ? end.settled : size;
}

}  // namespace wi
