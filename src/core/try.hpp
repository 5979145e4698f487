#pragma once

#include <utility>

/// Returns the error of a failed Status or Result from the calling function.
#define ACTORFX_TRY(...)                                         \
  do {                                                           \
    if (const auto& try_outcome = (__VA_ARGS__); !try_outcome) { \
      return try_outcome.error();                                \
    }                                                            \
  } while (false)

#define ACTORFX_JOIN_TOKENS(a, b) a##b
#define ACTORFX_JOIN(a, b) ACTORFX_JOIN_TOKENS(a, b)

/// Moves a Result's value into `target` (a declaration or a variable), or returns its error.
#define ACTORFX_TAKE(target, ...)                      \
  auto ACTORFX_JOIN(taken_, __LINE__) = (__VA_ARGS__); \
  if (!ACTORFX_JOIN(taken_, __LINE__)) {               \
    return ACTORFX_JOIN(taken_, __LINE__).error();     \
  }                                                    \
  target = *std::move(ACTORFX_JOIN(taken_, __LINE__))
