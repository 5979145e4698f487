#pragma once

#include <memory>

#include "actorfx/core/result.hpp"
#include "io/system_context.hpp"

namespace actorfx::detail {

/// A GL context that shows nothing on the screen. It is current once made.
class HeadlessContext {
 public:
  /// Where the system has no EGL with OpenGL ES, `gles3` gives OpenGL 3.3 too.
  static Result<HeadlessContext> create(ContextApi api = ContextApi::gles3);

  void make_current() const { context_->make_current(); }
  /// For DeviceOptions::get_proc_address.
  static void* get_proc_address(const char* name);

 private:
  explicit HeadlessContext(std::unique_ptr<SystemContext> context) : context_(std::move(context)) {}
  std::unique_ptr<SystemContext> context_;
};

}  // namespace actorfx::detail
