#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/fs/file.h"

struct archive;  // NOLINT(readability-identifier-naming)

/// GNU tar with zstd, as a stream. Names are bytes, whatever the locale.
namespace wi {

struct TarMember {
  std::string name;  ///< A folder's has no final slash.
  FileKind kind = FileKind::Regular;
  std::uint64_t size = 0;
  std::uint32_t permissions = 0;
  std::int64_t modified_ns = 0;  ///< Only the seconds are kept.
};

class TarWriter {
 public:
  /// What `output` throws comes out of the method that was writing.
  explicit TarWriter(std::function<void(std::string_view)> output);
  TarWriter(const TarWriter&) = delete;
  TarWriter& operator=(const TarWriter&) = delete;
  ~TarWriter();

  /// A regular file, whose bytes must follow, or a folder.
  void begin(const TarMember& member);
  void write(std::string_view bytes);
  void finish();

 private:
  void check(bool has_succeeded);

  std::function<void(std::string_view)> output_;
  std::exception_ptr output_failure_;
  archive* archive_;
};

class BadTarball : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws BadTarball.
class TarReader {
 public:
  /// `file` must outlive it.
  explicit TarReader(const InputFile& file);
  TarReader(const TarReader&) = delete;
  TarReader& operator=(const TarReader&) = delete;

  /// Both kinds of link come as `FileKind::Link`.
  std::optional<TarMember> next();
  /// Hands over that member's bytes, a piece at a time.
  void read(const std::function<void(std::string_view)>& take);
  /// How much of the file has been read.
  std::uint64_t position() const { return position_; }

 private:
  [[noreturn]] void fail() const;

  const InputFile& file_;
  std::uint64_t position_ = 0;
  std::string input_;
  std::string output_;
  std::shared_ptr<archive> archive_;
};

}  // namespace wi
