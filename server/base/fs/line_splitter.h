#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>

#include "base/fs/lines.h"

namespace wi {

Warning line_too_long(std::uint64_t offset);

/// The right to hold much memory for a read. One thread has it at a time, so that many outsized logs take no
/// more than one does.
class LargeBufferLock {
 public:
  LargeBufferLock();

  void take() {
    if (!is_held()) lock_.lock();
  }
  void give_back() { lock_.unlock(); }
  bool is_held() const { return lock_.owns_lock(); }

 private:
  std::unique_lock<std::recursive_mutex> lock_;
};

/// Turns bytes, written straight into its buffer, into lines. Skips a line that is over the limit.
class LineSplitter {
 public:
  enum class Offsets : std::uint8_t {
    CountBytes,  ///< The bytes are the file's own, so each line has its own offset.
    AsTold,      ///< They were decompressed: lines get the last offset given to `move_to`.
  };

  LineSplitter(LineSink& sink, Offsets offsets, std::uint64_t offset)
      : sink_(sink), offsets_(offsets), offset_(offset) {}

  /// Room for `count` more bytes, valid until the next call.
  std::span<char> room_for(std::size_t count);
  /// Takes the first `count` bytes of that room, and passes on the lines that they complete.
  void commit(std::size_t count);

  /// A line that began earlier keeps the offset that it can be read from.
  void move_to(std::uint64_t offset) {
    if (!is_mid_line()) offset_ = offset;
  }
  void drop_unfinished_line();

  std::uint64_t offset() const { return offset_; }
  bool is_mid_line() const { return filled_ > 0 || skipped_ > 0; }
  bool is_past_limit() const { return skipped_ > 0; }
  /// How many lines and warnings the sink has had.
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
  LargeBufferLock turn_;
  std::unique_ptr<char, Free> buffer_;  // not a vector, which would touch every page that it reserves
  std::size_t capacity_ = 0;
  std::size_t filled_ = 0;
  std::uint64_t skipped_ = 0;  // bytes of the unfinished line that were let go
  std::size_t delivered_ = 0;
};

}  // namespace wi
