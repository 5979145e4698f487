#include "exporters/cocos/cocos.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "actorfx/material/parse.hpp"

// The shaders and the scripts are checked in tests/cocos.

namespace actorfx::detail {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using CocosFiles = std::map<std::string, std::string>;

Result<Export> cocos_export(const std::string& text, Target target = Target::sprite,
                            const std::string& name = "zombie.fx.toml") {
  const auto material = parse_material(text, name);
  return material ? export_cocos(*material, target) : material.error();
}

CocosFiles cocos_files(const Result<Export>& exported) {
  CocosFiles files;
  if (!exported) {
    ADD_FAILURE() << exported.error().message();
    return files;
  }
  for (const ExportFile& file : exported->files) {
    const auto* image = std::get_if<Image>(&file.content);
    files[file.name] = image != nullptr ? std::string(image->pixels.begin(), image->pixels.end())
                                        : std::get<std::string>(file.content);
  }
  return files;
}

std::string cocos_refusal(const std::string& text, Target target) {
  const auto exported = cocos_export(text, target);
  return exported ? "exported" : exported.error().message();
}

std::string with_colors(int count) {
  std::string listed;
  std::string effects;
  for (int i = 0; i < count; ++i) {
    listed += "\"f" + std::to_string(i) + ".color\", ";
    effects += "[effects.f" + std::to_string(i) + "]\neffect = \"flash\"\n";
  }
  return "per_actor = [" + listed + "]\n" + effects;
}

constexpr const char* small_dissolve =
    "use = [\"hit\"]\n[effects.dissolve]\nnoise = { size = 16 }\n";

TEST(CocosExport, IsTheSameWhereverTheMaterialLies) {
  EXPECT_EQ(cocos_files(cocos_export(small_dissolve)),
            cocos_files(cocos_export(small_dissolve, Target::sprite, "/art/zombie.fx.toml")));
}

// Scenes in users' projects refer to these, so they may never change.
TEST(CocosExport, UuidsOutliveAChangeOfTheMaterial) {
  for (const char* text : {small_dissolve, "[effects.flow]"}) {
    CocosFiles files = cocos_files(cocos_export(text));
    EXPECT_THAT(files["zombie.mtl.meta"], HasSubstr("66adaf84-c1b1-491f-8e06-e7580626d443"));
    EXPECT_THAT(files["ZombieFx.ts.meta"], HasSubstr("d5effb54-304c-4d7a-8f32-73b441d2e6ea"));
  }
}

TEST(CocosExport, MaterialsAndTargetsShareAFolder) {
  CocosFiles folder;
  for (const char* name : {"zombie", "actor", "僵尸", "史莱姆"}) {
    for (const Target target : {Target::sprite, Target::mesh}) {
      for (const auto& [file, text] : cocos_files(cocos_export(small_dissolve, target, name))) {
        const bool is_new = folder.emplace(file, text).second;
        EXPECT_TRUE(is_new || (file.starts_with("actorfx") && folder[file] == text)) << file;
      }
    }
  }
  std::set<std::string> uuids;
  for (const auto& [file, text] : folder) {
    if (file.ends_with(".meta")) {
      EXPECT_TRUE(uuids.insert(text.substr(text.find("\"uuid\""), 46)).second) << file;
    } else if (!file.ends_with(".actorfx")) {
      EXPECT_TRUE(folder.contains(file + ".meta")) << file;
    }
  }
}

TEST(CocosExport, TheMaterialHoldsColorsInSrgb) {
  CocosFiles files =
      cocos_files(cocos_export("[effects.flash]\ncolor = \"#ff8033cc\"\n[effects.hot]\neffect = "
                               "\"flash\"\ncolor = [4, 0, 0]"));
  EXPECT_THAT(files["zombie.mtl"], HasSubstr(R"("r": 255, "g": 128, "b": 51, "a": 204)"));
  // 1.055 * 4^(1 / 2.4) - 0.055, which no picker can show.
  EXPECT_THAT(files["zombie.mtl"], HasSubstr(R"("cc.Vec4", "x": 1.8247)"));
}

TEST(CocosExport, RefusesAWideDistanceFieldOnSpritesOnly) {
  const std::string text = "[effects.aura]\neffect = \"glow\"\nreach = 12";
  EXPECT_THAT(cocos_refusal(text, Target::sprite),
              AllOf(HasSubstr("zombie.fx.toml"), HasSubstr("aura"), HasSubstr("actorfx render")));
  EXPECT_EQ(cocos_refusal(text, Target::mesh), "exported");
  EXPECT_EQ(cocos_refusal("[effects.outline]\nwidth = 4", Target::sprite), "exported");
}

TEST(CocosExport, RefusesAnEffectOfTheOtherTarget) {
  EXPECT_THAT(cocos_refusal("[effects.glitch]", Target::mesh),
              AllOf(HasSubstr("glitch"), HasSubstr("--target sprite")));
}

TEST(CocosExport, RefusesMoreAttributesThanAGpuHas) {
  // Each takes 5 floats. A sprite has 13 x 3, less 8 for its frame; a mesh has 6 x 4.
  EXPECT_EQ(cocos_refusal(with_colors(6), Target::sprite), "exported");
  EXPECT_THAT(cocos_refusal(with_colors(7), Target::sprite),
              AllOf(HasSubstr("f6.color"), HasSubstr("attributes"), HasSubstr("per_actor")));
  EXPECT_EQ(cocos_refusal(with_colors(4), Target::mesh), "exported");
  EXPECT_THAT(cocos_refusal(with_colors(5), Target::mesh), HasSubstr("17 vertex attributes"));
}

TEST(CocosExport, WarnsOnlyBeyondWhatWebGl1Promises) {
  EXPECT_TRUE(cocos_export(small_dissolve)->warnings.empty());
  const auto exported = cocos_export(with_colors(2));
  ASSERT_EQ(exported->warnings.size(), 1U);
  EXPECT_THAT(exported->warnings[0].message(), HasSubstr("9 vertex attributes"));
}

TEST(CocosExport, NamesAValueThatItCannotTakeInTheWorld) {
  const auto exported = cocos_export("in_world = ['shine.angle']");
  ASSERT_EQ(exported->warnings.size(), 1U);
  EXPECT_THAT(exported->warnings[0].message(), HasSubstr("shine.angle"));
}

}  // namespace
}  // namespace actorfx::detail
