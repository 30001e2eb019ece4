#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wi {

/// The part of std::filesystem::path that this program uses, holding UTF-8 with forward slashes as on POSIX:
/// "C:/Users/me". On Windows the standard class holds UTF-16 with backslashes, and MinGW's takes
/// "//server/share" for two folders.
class Utf8Path {
 public:
  Utf8Path() = default;
  Utf8Path(std::string_view text);
  Utf8Path(const std::string& text) : Utf8Path(std::string_view(text)) {}
  Utf8Path(const char* text) : Utf8Path(std::string_view(text)) {}
  Utf8Path(const std::filesystem::path& path);

  operator std::string() const { return text_; }
  operator std::filesystem::path() const;

  const std::string& native() const { return text_; }
  std::string string() const { return text_; }
  const char* c_str() const { return text_.c_str(); }
  bool empty() const { return text_.empty(); }

  /// True if the path starts with a drive or a share. It is false for "//./" and "//?/", which can reach
  /// devices.
  bool is_absolute() const;
  bool has_root_directory() const;
  bool has_relative_path() const { return !relative_text().empty(); }
  bool has_filename() const { return !filename_text().empty(); }

  Utf8Path relative_path() const { return relative_text(); }
  Utf8Path parent_path() const;
  Utf8Path filename() const { return filename_text(); }
  Utf8Path stem() const;
  Utf8Path extension() const { return extension_text(); }
  Utf8Path& replace_extension(std::string_view extension);

  Utf8Path lexically_normal() const;
  Utf8Path lexically_relative(const Utf8Path& base) const;

  Utf8Path& operator/=(const Utf8Path& more);
  friend Utf8Path operator/(Utf8Path path, const Utf8Path& more) { return std::move(path /= more); }
  friend auto operator<=>(const Utf8Path&, const Utf8Path&) = default;

 private:
  std::string_view relative_text() const;
  std::string_view filename_text() const;
  std::string_view extension_text() const;

  std::string text_;
};

}  // namespace wi
