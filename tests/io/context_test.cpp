#include <gtest/gtest.h>

#include "actorfx/gl/device.hpp"
#include "gl/api.hpp"
#include "gl/constants.hpp"
#include "io/headless_context.hpp"

namespace actorfx::detail {
namespace {

std::string refusal(std::function<void*(const char*)> get_proc_address) {
  const Result<Device> device = Device::create({std::move(get_proc_address)});
  return device ? "none" : device.error().cause;
}

TEST(Context, WithEglIsOfTheKindAskedFor) {
  for (const ContextApi api : {ContextApi::gles3, ContextApi::gl33_core}) {
    const auto context = HeadlessContext::create(api);
    ASSERT_TRUE(context);
    const auto get_string = reinterpret_cast<decltype(GlApi::GetString)>(
        HeadlessContext::get_proc_address("glGetString"));
    EXPECT_EQ(std::string_view(get_string(glc::version)).starts_with("OpenGL ES 3"),
              api == ContextApi::gles3);
  }
}

TEST(Context, ADeviceNeedsOneThatIsCurrent) {
  EXPECT_EQ(refusal([](const char*) { return nullptr; }), "no GL context is current");
  {
    const auto context = HeadlessContext::create();
    EXPECT_EQ(refusal(HeadlessContext::get_proc_address), "none");
  }
  EXPECT_EQ(refusal(HeadlessContext::get_proc_address), "no GL context is current");
}

/// As SDL_Renderer's on macOS, or Windows' own without a graphics driver.
TEST(Context, AnOldOneIsRefusedByItsVersion) {
  const auto old_driver = [](const char* name) {
    const char* (*get_string)(GlEnum) = [](GlEnum) { return "2.1 Metal"; };
    return std::string_view(name) == "glGetString" ? reinterpret_cast<void*>(get_string) : nullptr;
  };
  EXPECT_EQ(refusal(old_driver), "the GL context is 2.1 Metal");
}

}  // namespace
}  // namespace actorfx::detail
