#pragma once

#include <memory>

#include "actorfx/core/result.hpp"

namespace actorfx::detail {

enum class ContextApi { gles3, gl33_core };

/// A surfaceless EGL context, which needs no display and no GPU. It is current once made.
class HeadlessContext {
 public:
  static Result<HeadlessContext> create(ContextApi api = ContextApi::gles3);
  HeadlessContext(HeadlessContext&&) noexcept;
  HeadlessContext& operator=(HeadlessContext&&) noexcept;
  ~HeadlessContext();

  void make_current() const;
  /// For DeviceOptions::get_proc_address.
  static void* get_proc_address(const char* name);

 private:
  struct State;
  explicit HeadlessContext(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace actorfx::detail
