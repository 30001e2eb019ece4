#include "base/glob.h"

#include <fnmatch.h>

namespace wi {

bool fits_glob(const std::string& text, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

}  // namespace wi
