import {
  Box,
  ChevronDown,
  Code,
  Download,
  FileText,
  FolderOpen,
  Image,
  Keyboard,
  LayoutGrid,
  Redo2,
  Undo2,
} from 'lucide-react';
import * as aria from 'react-aria-components';
import { chooseFiles } from '../files/open';
import { exportCocos, save, saveText } from '../files/save';
import {
  commit,
  configure,
  getState,
  projectOf,
  redoStep,
  setState,
  undoStep,
  useEditor,
} from '../state/store';
import { Command, Commands, IconButton, NameInput, Tip } from './controls/basic';
import logo from './logo.svg';
import { mod } from './words';

function rename(typed: string): void {
  const name = typed.replace(/\.fx\.toml$/i, '').replace(/[/\\:*?"<>|]/g, '_');
  commit({ ...projectOf(getState()), name: name || 'material' });
}

function ExportMenu() {
  const trigger = (
    <aria.Button className="button">
      Export
      <ChevronDown className="chevron" />
    </aria.Button>
  );
  return (
    <Commands trigger={trigger} placement="bottom end">
      <Command
        icon={LayoutGrid}
        label="Sprite sheet…"
        detail="The clip, baked into a PNG with its JSON."
        keys={`${mod}E`}
        onAction={() => setState({ dialog: 'sheet' })}
      />
      <Command
        icon={Image}
        label="Cocos Creator, for sprites"
        detail="Effect, material and component, as a zip."
        onAction={() => void exportCocos('sprite')}
      />
      <Command
        icon={Box}
        label="Cocos Creator, for meshes"
        detail="The same, for 3D models."
        onAction={() => void exportCocos('mesh')}
      />
      <aria.Separator />
      <Command
        icon={FileText}
        label="The material alone"
        detail="Its text, without the files that it names."
        onAction={saveText}
      />
    </Commands>
  );
}

export function TopBar() {
  const name = useEditor((state) => projectOf(state).name);
  const canUndo = useEditor((state) => state.history.past.length > 0);
  const canRedo = useEditor((state) => state.history.future.length > 0);
  const codeOpen = useEditor((state) => state.settings.codeOpen);
  return (
    <header className="top-bar">
      <div className="side">
        <h1 className="brand">
          <img src={logo} alt="" />
          actorfx
        </h1>
        <Tip text="A sprite, atlas, model, image, material or effect" keys={`${mod}O`}>
          <aria.Button className="button quiet" onPress={() => chooseFiles()}>
            <FolderOpen />
            Open
          </aria.Button>
        </Tip>
        <IconButton
          icon={Undo2}
          label="Undo"
          keys={`${mod}Z`}
          isDisabled={!canUndo}
          onPress={undoStep}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          keys={`${mod}Shift+Z`}
          isDisabled={!canRedo}
          onPress={redoStep}
        />
      </div>
      <label className="file-name">
        <NameInput label="Material name" value={name} onCommit={rename} />
        <span className="faint">.fx.toml</span>
      </label>
      <div className="side end">
        <IconButton
          icon={Keyboard}
          label="Shortcuts"
          keys="?"
          onPress={() => setState({ dialog: 'shortcuts' })}
        />
        <Tip text="The material's TOML and your effects' GLSL" keys="C">
          <aria.Button
            className="button quiet"
            aria-pressed={codeOpen}
            onPress={() => configure({ codeOpen: !codeOpen })}
          >
            <Code />
            Code
          </aria.Button>
        </Tip>
        <ExportMenu />
        <Tip text="The material, with its textures" keys={`${mod}S`}>
          <aria.Button className="button primary" onPress={() => void save()}>
            <Download />
            Save
          </aria.Button>
        </Tip>
      </div>
    </header>
  );
}
