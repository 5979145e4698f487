#include <gtest/gtest.h>

#include <filesystem>

#include "core/text.hpp"
#include "fuzz/readers.hpp"
#include "io/disk.hpp"
#include "support/materials.hpp"

namespace actorfx::test {
namespace {

const Reader& reader_named(std::string_view name) {
  const int index = detail::index_of(readers(), name);
  if (index < 0) {
    throw std::runtime_error("there is no reader " + std::string(name));
  }
  return readers()[index];
}

TEST(Readers, AcceptAGoodFileAndSurviveItsTruncations) {
  for (const auto& [name, path] : {std::pair("material", "presets/hit.fx.toml"),
                                   {"effect", "effects/flash.glsl"},
                                   {"scene", "demo/hit.scene.toml"},
                                   {"scene", "demo/parts.scene.toml"},
                                   {"atlas", "demo/art/mage-idle.json"},
                                   {"atlas", "tests/fixtures/formats/layers.json"},
                                   {"atlas", "tests/fixtures/formats/pages.atlas"},
                                   {"atlas", "tests/fixtures/formats/sparrow.xml"},
                                   {"atlas", "tests/fixtures/formats/text.plist"},
                                   {"atlas", "tests/fixtures/formats/binary.plist"},
                                   {"image", "tests/fixtures/formats/blink.gif"},
                                   {"image", "tests/fixtures/formats/blink.png"},
                                   {"image", "tests/fixtures/formats/blink.webp"},
                                   {"gltf", "demo/art/toadstool.glb"},
                                   {"gltf", "tests/fixtures/formats/features.gltf"},
                                   {"state", "tests/fixtures/format1/world.state"}}) {
    const std::string bytes =
        must(detail::Disk().bytes(std::string(ACTORFX_SOURCE_DIR "/") + path));
    EXPECT_TRUE(reader_named(name).read(bytes)) << path;
    for (std::size_t size = 0; size < bytes.size(); size += 1 + bytes.size() / 100) {
      EXPECT_NO_THROW(reader_named(name).read(bytes.substr(0, size))) << path << " cut at " << size;
    }
  }
}

/// Each file is named READER-OUTCOME-WHAT, the outcome being "refused" or "accepted".
TEST(Readers, HandleWhatTheFuzzerOnceFound) {
  for (const auto& entry :
       std::filesystem::directory_iterator(ACTORFX_SOURCE_DIR "/tests/fixtures/findings")) {
    const std::string name = entry.path().filename();
    const bool accepted =
        reader_named(name.substr(0, name.find('-'))).read(must(detail::Disk().bytes(entry.path())));
    EXPECT_EQ(accepted, name.find("-accepted-") != std::string::npos) << name;
  }
}

}  // namespace
}  // namespace actorfx::test
