// Stands in front of simdjson's header, so that MinGW can use conda-forge's DLL, which Microsoft's compiler built.
//
// The two compilers lay out simdjson's classes alike, and order their virtual functions alike up to the
// destructor. What differs is that, and the names of the symbols, which simdjson.def translates. Check both
// against the header before changing the pinned version.
#pragma once

#include <memory>

namespace simdjson::internal {
class dom_parser_implementation;
}

template <>
struct std::default_delete<simdjson::internal::dom_parser_implementation> {
  void operator()(simdjson::internal::dom_parser_implementation* parser) const {
    using Destructor = void (*)(void* object, unsigned frees_memory);
    constexpr int kVirtualsBeforeDestructor = 8;
    const Destructor* const virtuals = *reinterpret_cast<const Destructor**>(parser);
    virtuals[kVirtualsBeforeDestructor](parser, 1);
  }
};

#include "simdjson-proper.h"
