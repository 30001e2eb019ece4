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

/// These classes stream GNU tar archives that are compressed with zstd. Names are bytes, whatever the locale.
namespace wi {

struct TarMember {
  std::string name;  ///< A folder's name has no final slash.
  FileKind kind = FileKind::Regular;
  std::uint64_t size = 0;
  std::uint32_t permissions = 0;
  std::int64_t modified_ns = 0;  ///< Only the seconds are kept.
};

class TarWriter {
 public:
  /// What `output` throws is rethrown by the method that was writing.
  explicit TarWriter(std::function<void(std::string_view)> output);
  TarWriter(const TarWriter&) = delete;
  TarWriter& operator=(const TarWriter&) = delete;
  ~TarWriter();

  /// Starts a folder or a regular file. A file's bytes must follow through `write`.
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

/// Reads an archive member by member. Its methods throw BadTarball.
class TarReader {
 public:
  /// `file` must outlive the reader.
  explicit TarReader(const InputFile& file);
  TarReader(const TarReader&) = delete;
  TarReader& operator=(const TarReader&) = delete;

  /// Returns nothing after the last member. Hard and symbolic links are both reported as `FileKind::Link`.
  std::optional<TarMember> next();
  /// Passes the current member's bytes to `consume`, a piece at a time.
  void read(const std::function<void(std::string_view)>& consume);
  /// Returns how many bytes of the file have been read.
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
