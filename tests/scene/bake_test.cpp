#include "scene/bake.hpp"

#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

/// A row of pixels, each with an edge_ramp of its own and so a material of its own.
class ManyMaterials : public testing::Test {
 protected:
  static constexpr int actors = 300;

  ManyMaterials() {
    std::string& text = files.texts["row.scene.toml"] = "size = [300, 1]\n";
    for (int x = 0; x < actors; ++x) {
      text += "[[actors]]\nrect = [1, 1]\nposition = [" + std::to_string(x) +
              ".5, 0.5]\nset.dissolve = { noise = { size = 16 }, edge_ramp = [[1, 0, 0], [0, 0, " +
              std::to_string(x / 300.0) + "]] }\n";
    }
  }
  detail::Bake plan() {
    return must(detail::Bake::plan({.input = "row.scene.toml"}, {.reader = files.reader()}));
  }

  Files files;
};

TEST_F(ManyMaterials, ThatAreIdleShareOneProgram) {
  detail::Bake bake = plan();
  const std::uint64_t before = shared_device().stats().programs_compiled;
  must(bake.prepare(shared_device()));
  EXPECT_TRUE(near(must(bake.draw_at(0)), solid(actors, 1, {255, 255, 255, 255})));
  EXPECT_LE(shared_device().stats().programs_compiled - before, 1U);
}

TEST_F(ManyMaterials, AnInterruptionEndsAFrameOrACheckPartWay) {
  detail::Bake bake = plan();
  bool interrupted = false;
  must(bake.prepare(shared_device(), [&] {
    return interrupted ? Error{"", 0, "interrupted", ""} : Status();
  }));
  interrupted = true;
  const std::uint64_t before = shared_device().stats().draw_calls;
  EXPECT_TRUE(mentions(failure_of(bake.draw_at(0)), "interrupted"));
  EXPECT_LE(shared_device().stats().draw_calls - before, 8U);
  EXPECT_TRUE(mentions(failure_of(bake.compile_all()), "interrupted"));
}

}  // namespace
}  // namespace actorfx::test
