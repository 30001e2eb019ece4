#include "base/fs/lines.h"

#include <fmt/format.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/limits.h"

namespace wi {
namespace {

std::recursive_mutex& large_buffer_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

/// Splits the bytes that are written into its buffer into lines. It skips a line that is over the limit.
class LineSplitter {
 public:
  enum class Offsets : std::uint8_t {
    CountBytes,  ///< The bytes are the file's own, so each line has its own offset.
    FrameStart,  ///< The bytes were decompressed, so each line has the offset of its frame.
  };

  LineSplitter(LineSink& sink, Offsets offsets, std::uint64_t offset)
      : sink_(sink), offsets_(offsets), offset_(offset) {}

  /// Returns room for `count` more bytes, which is valid until the next call.
  std::span<char> room_for(std::size_t count);
  /// Accepts the first `count` bytes written to the room from `room_for`, and passes on the lines that they
  /// complete.
  void commit(std::size_t count);

  /// A line that began in an earlier frame keeps that frame's offset, since it can only be read from there.
  void set_frame_offset(std::uint64_t offset) {
    if (!is_mid_line()) offset_ = offset;
  }
  void drop_unfinished_line();

  std::uint64_t offset() const { return offset_; }
  bool is_mid_line() const { return filled_ > 0 || skipped_ > 0; }
  bool is_past_limit() const { return skipped_ > 0; }
  /// Returns how many lines and warnings the sink has received.
  std::size_t delivered() const { return delivered_; }

 private:
  void finish_line(std::string_view text);
  void resize_buffer(std::size_t capacity);
  void shrink_after_long_line();

  struct Free {
    void operator()(char* bytes) const;
  };

  LineSink& sink_;
  Offsets offsets_;
  std::uint64_t offset_;
  LargeBufferLock large_buffer_lock_;
  std::unique_ptr<char, Free> buffer_;  // A vector would touch every page that it reserves.
  std::size_t capacity_ = 0;
  std::size_t filled_ = 0;
  // This counts the discarded bytes of an unfinished line that is too long.
  std::uint64_t skipped_ = 0;
  std::size_t delivered_ = 0;
};

void LineSplitter::Free::operator()(char* bytes) const {
  std::free(bytes);
}

std::span<char> LineSplitter::room_for(std::size_t count) {
  if (filled_ + count > limits::kLongLineBytes) large_buffer_lock_.take();
  if (filled_ + count > capacity_)
    resize_buffer(std::max(filled_ + count, std::min(2 * capacity_, limits::kLogLineBytes)));
  return {buffer_.get() + filled_, count};
}

void LineSplitter::commit(std::size_t count) {
  const std::string_view bytes(buffer_.get(), filled_ + count);
  std::size_t start = 0;
  for (std::size_t end = bytes.find('\n', filled_); end != std::string_view::npos;
       end = bytes.find('\n', start)) {
    finish_line(bytes.substr(start, end - start));
    start = end + 1;
  }

  filled_ = bytes.size() - start;
  if (skipped_ > 0 || filled_ > limits::kLogLineBytes) {
    skipped_ += std::exchange(filled_, 0);
  } else if (start > 0) {
    std::memmove(buffer_.get(), buffer_.get() + start, filled_);
  }
  shrink_after_long_line();
}

void LineSplitter::drop_unfinished_line() {
  filled_ = 0;
  skipped_ = 0;
  shrink_after_long_line();
}

void LineSplitter::finish_line(std::string_view text) {
  const std::uint64_t length = std::exchange(skipped_, 0) + text.size();
  if (length > limits::kLogLineBytes) {
    sink_.damage(line_too_long(offset_));
  } else {
    sink_.line(text, offset_);
  }
  ++delivered_;
  if (offsets_ == Offsets::CountBytes) offset_ += length + 1;
}

void LineSplitter::resize_buffer(std::size_t capacity) {
  char* old = buffer_.release();
  char* resized = static_cast<char*>(std::realloc(old, capacity + kLinePadding));
  buffer_.reset(resized != nullptr ? resized : old);
  if (resized == nullptr) throw std::bad_alloc();
  capacity_ = capacity;
}

void LineSplitter::shrink_after_long_line() {
  if (!large_buffer_lock_.is_held() || filled_ > limits::kMiB) return;
  resize_buffer(limits::kMiB);
  large_buffer_lock_.release();
}

ReadEnd read_plain_lines(const InputFile& file, ByteRange range, LineSink& sink) {
  LineSplitter lines(sink, LineSplitter::Offsets::CountBytes, range.from);
  // Reads start small, because many callers want only the first line.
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

class NullSink final : public LineSink {
 public:
  void line(std::string_view /*text*/, std::uint64_t /*offset*/) override {}
  void damage(Warning /*warning*/) override {}
};

constexpr std::string_view kFrameMagic = "\x28\xB5\x2F\xFD";
constexpr std::size_t kMaxReadBytes = 256 * limits::kKiB;

/// Serves small reads from a buffer. The buffer starts small, because many callers want only the first line.
class FileWindow {
 public:
  explicit FileWindow(const InputFile& file) : file_(file) {}

  /// Returns `count` bytes from `offset`, or fewer at the end of the file.
  std::string_view at(std::uint64_t offset, std::size_t count) {
    if (offset < start_ || offset + count > start_ + filled_) {
      buffer_.resize(std::max(count, std::clamp(2 * buffer_.size(), 4 * limits::kKiB, kMaxReadBytes)));
      start_ = offset;
      filled_ = file_.read_at(offset, buffer_);
    }
    return std::string_view(buffer_.data(), filled_).substr(offset - start_, count);
  }

 private:
  const InputFile& file_;
  std::string buffer_;
  std::uint64_t start_ = 0;
  std::size_t filled_ = 0;
};

/// The result of decoding one frame. If neither field is set, the file ended inside the frame.
struct FrameEnd {
  std::optional<std::uint64_t> next_frame;
  std::optional<Warning> damage;
};

/// Reads the lines of a chain of zstd frames.
class FrameReader {
 public:
  FrameReader(const InputFile& file, LineSink& sink)
      : size_(file.status().size),
        window_(file),
        sink_(sink),
        lines_(sink, LineSplitter::Offsets::FrameStart, 0) {
    if (!decoder_) throw std::bad_alloc();
  }

  ReadEnd read(ByteRange range) {
    ReadEnd end{.settled = range.from};
    std::size_t delivered_when_settled = 0;
    bool is_provisional = false;
    for (std::uint64_t start = range.from; start < std::min(range.until, size_) && sink_.wants_more();) {
      auto [next_frame, damage] = decode_frame(start);
      if (!sink_.wants_more()) break;
      if (!next_frame) {
        next_frame = find_frame_after(start);
        if (!next_frame && !damage) {
          end.is_torn = true;
          break;
        }
        // A frame that runs past the end of the file, with another after it, has probably lost its tail.
        // Only more bytes can tell for sure, so nothing from here on is settled.
        is_provisional = is_provisional || !damage;
        sink_.damage(damage.value_or(damaged(start, "it is cut short")));
        lines_.drop_unfinished_line();
        end.overran = true;
        if (!next_frame) break;
      }
      start = *next_frame;
      if (!is_provisional && !lines_.is_mid_line()) {
        end = {.settled = start};
        delivered_when_settled = lines_.delivered();
      }
    }
    const bool is_last_line_refused = lines_.is_past_limit() && sink_.wants_more();
    if (is_last_line_refused) sink_.damage(line_too_long(lines_.offset()));
    end.overran = end.overran || is_last_line_refused || lines_.delivered() > delivered_when_settled;
    end.is_torn = end.is_torn || lines_.is_mid_line();
    return end;
  }

 private:
  /// Feeds zstd exactly what it asks for, a block at a time. A call that fails loses its output, so this
  /// keeps the checksum in a call of its own, wherever the buffer happens to end.
  FrameEnd decode_frame(std::uint64_t start) {
    ZSTD_DCtx_reset(decoder_.get(), ZSTD_reset_session_only);
    lines_.set_frame_offset(start);
    std::uint64_t position = start;
    std::uint64_t decoded = 0;
    for (std::size_t wanted = kFrameMagic.size(); wanted > 0 && sink_.wants_more();) {
      const std::string_view bytes = window_.at(position, std::min(wanted, kMaxReadBytes));
      if (bytes.empty()) return {};
      const std::span<char> room = lines_.room_for(ZSTD_BLOCKSIZE_MAX);
      ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
      ZSTD_outBuffer output{room.data(), room.size(), 0};
      wanted = ZSTD_decompressStream(decoder_.get(), &output, &input);
      if (ZSTD_isError(wanted) != 0) return {.damage = failure(start, wanted)};

      lines_.commit(output.pos);
      position += input.pos;
      decoded += output.pos;
      if (decoded > limits::kLogLineBytes + limits::kMiB &&
          decoded / limits::kFrameExpansion > position - start) {
        return {.damage = too_large(start)};
      }
    }
    return {.next_frame = position};
  }

  std::optional<std::uint64_t> find_frame_after(std::uint64_t start) {
    constexpr std::size_t kScanBytes = 4 * limits::kKiB;
    for (std::uint64_t position = start + 1;; position += kScanBytes - kFrameMagic.size()) {
      const std::string_view bytes = window_.at(position, kScanBytes);
      const std::size_t found = bytes.find(kFrameMagic);
      if (found != std::string_view::npos) return position + found;
      if (bytes.size() < kScanBytes) return std::nullopt;
    }
  }

  static Warning damaged(std::uint64_t start, std::string_view reason) {
    return {"damaged-frame", fmt::format("The compressed frame at byte {} is damaged: {}.", start, reason)};
  }

  static Warning failure(std::uint64_t start, std::size_t result) {
    if (ZSTD_getErrorCode(result) != ZSTD_error_checksum_wrong) {
      return damaged(start, ZSTD_getErrorName(result));
    }
    return {
        "bad-checksum",
        fmt::format("The compressed frame at byte {} has a bad checksum: its lines may be wrong.", start)};
  }

  static Warning too_large(std::uint64_t start) {
    return {"frame-too-large",
            fmt::format("Gave up on the compressed frame at byte {}: it expands past the {} MiB limit on a "
                        "line, to over {} times its size.",
                        start, limits::kLogLineBytes / limits::kMiB, limits::kFrameExpansion)};
  }

  std::uint64_t size_;
  FileWindow window_;
  LineSink& sink_;
  LineSplitter lines_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> decoder_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

Compression compression_of(const Path& file) {
  return file.extension() == ".zstd" || file.extension() == ".zst" ? Compression::Zstd : Compression::None;
}

ReadEnd read_lines(const InputFile& file, Compression compression, ByteRange range, LineSink& sink) {
  return compression == Compression::Zstd ? FrameReader(file, sink).read(range)
                                          : read_plain_lines(file, range, sink);
}

std::uint64_t size_of_whole_records(const InputFile& file, Compression compression) {
  const std::uint64_t size = file.status().size;
  if (size == 0 || (compression == Compression::None && file.read_at(size - 1, 1) == "\n")) return size;
  NullSink sink;
  const ReadEnd end = read_lines(file, compression, {}, sink);
  return end.is_torn ? end.settled : size;
}

Warning line_too_long(std::uint64_t offset) {
  return {"line-too-long", fmt::format("Skipped a line at byte {}: it is longer than {} MiB.", offset,
                                       limits::kLogLineBytes / limits::kMiB)};
}

LargeBufferLock::LargeBufferLock() : lock_(large_buffer_mutex(), std::defer_lock) {}

}  // namespace wi
