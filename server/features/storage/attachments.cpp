#include "features/storage/attachments.h"

#include <functional>
#include <system_error>

#include "base/fs/lines.h"

namespace wi::storage {
namespace {

/// Calls `take` with the last 64 digits of each run of at least 64 lower-case hexadecimal digits.
void for_each_hash(std::string_view text, const auto& take) {
  constexpr std::size_t kDigits = 64;
  std::size_t run = 0;
  for (std::size_t index = 0; index <= text.size(); ++index) {
    const char each = index < text.size() ? text[index] : ' ';
    const bool is_digit = (each >= '0' && each <= '9') || (each >= 'a' && each <= 'f');
    if (!is_digit && run >= kDigits) take(text.substr(index - kDigits, kDigits));
    run = is_digit ? run + 1 : 0;
  }
}

class HashSink final : public LineSink {
 public:
  explicit HashSink(std::set<std::string, std::less<>>& hashes) : hashes_(hashes) {}

  void line(std::string_view text, std::uint64_t /*offset*/) override {
    for_each_hash(text, [this](std::string_view hash) { hashes_.emplace(hash); });
  }
  void damage(Warning /*warning*/) override { is_whole = false; }

  bool is_whole = true;

 private:
  std::set<std::string, std::less<>>& hashes_;
};

}  // namespace

std::string hash_of(const StoredItem& attachment) {
  std::string first;
  for_each_hash(attachment.path, [&](std::string_view hash) {
    if (first.empty()) first = hash;
  });
  return first;
}

bool add_named_hashes(const Path& log, std::set<std::string, std::less<>>& hashes) {
  HashSink sink(hashes);
  try {
    return !read_lines(InputFile(log), compression_of(log), {}, sink).is_torn && sink.is_whole;
  } catch (const std::system_error&) {
    return false;
  }
}

}  // namespace wi::storage
