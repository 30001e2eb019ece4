#include "base/fs/line_splitter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "base/limits.h"

namespace wi {
namespace {

std::recursive_mutex& memory_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

}  // namespace

Warning line_too_long(std::uint64_t offset) {
  return {"line-too-long", fmt::format("Skipped a line at byte {}: it is longer than {} MiB.", offset,
                                       limits::kLogLineBytes / limits::kMiB)};
}

LargeBufferLock::LargeBufferLock() : lock_(memory_mutex(), std::defer_lock) {}

void LineSplitter::Free::operator()(char* bytes) const {
  std::free(bytes);
}

std::span<char> LineSplitter::room_for(std::size_t count) {
  if (filled_ + count > limits::kLongLineBytes) turn_.take();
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
  if (!turn_.is_held() || filled_ > limits::kMiB) return;
  resize_buffer(limits::kMiB);
  turn_.give_back();
}

}  // namespace wi
