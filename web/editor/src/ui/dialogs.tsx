import { useState } from 'react';
import * as aria from 'react-aria-components';
import { exportSheet } from '../files/save';
import { subjectOf, targetOf } from '../state/preview';
import { getState, projectOf, setState, useEditor } from '../state/store';
import { Choice, Field, Modal, optionOf } from './controls/basic';
import { NumberSlider } from './controls/number';
import { shortcuts } from './shortcuts';

const close = () => setState({ dialog: undefined });

function SheetDialog() {
  const [state] = useState(getState);
  const { name, sprite, model } = projectOf(state);
  const [clip, setClip] = useState(subjectOf(state).clip);
  const [target, setTarget] = useState(model === undefined ? 'sprite' : targetOf(state));
  const [fps, setFps] = useState(30);
  const [scale, setScale] = useState(1);
  const [isBaking, setBaking] = useState(false);
  const bake = async () => {
    setBaking(true);
    // Lets the button show that it is busy before baking takes the thread.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const sheetName = clip === undefined ? name : `${name}-${clip.replace(/[/\\]/g, '_')}`;
    await exportSheet({ ...subjectOf(state, target), clip, name: sheetName, target, fps, scale });
    close();
  };
  return (
    <Modal title="Export a sprite sheet" onClose={close}>
      <p className="hint">
        Bakes a clip into one PNG with an Aseprite-style JSON, for engines that run no shaders.
      </p>
      <Field label="Actor">
        <Choice
          label="Actor"
          value={target}
          options={[
            { id: 'sprite', label: sprite },
            ...(model === undefined ? [] : [{ id: 'mesh', label: model }]),
          ]}
          onChange={(id) => setTarget(id === 'mesh' ? 'mesh' : 'sprite')}
        />
      </Field>
      {clip !== undefined && (
        <Field label="Clip">
          <Choice
            label="Clip"
            value={clip}
            options={state.clips.map((each) => optionOf(each.name))}
            onChange={setClip}
          />
        </Field>
      )}
      <Field label="Frame rate">
        <NumberSlider label="Frame rate" value={fps} min={1} max={60} isWhole onChange={setFps} />
      </Field>
      <Field label="Scale">
        <NumberSlider label="Scale" value={scale} min={1} max={8} isWhole onChange={setScale} />
      </Field>
      <div className="actions">
        <aria.Button className="button quiet" slot="close">
          Cancel
        </aria.Button>
        <aria.Button
          className="button primary"
          autoFocus
          isPending={isBaking}
          onPress={() => void bake()}
        >
          {isBaking ? 'Baking…' : 'Download'}
        </aria.Button>
      </div>
    </Modal>
  );
}

const selectedKeyShortcuts = [
  { label: 'Move', keys: '← →' },
  { label: 'Edit', keys: 'Enter' },
  { label: 'Remove', keys: 'Delete' },
];
const pictureShortcuts = [
  { label: 'Read a pixel', keys: 'Arrows' },
  { label: 'Pan or orbit', keys: 'Shift+Arrows' },
];

function ShortcutsDialog() {
  const groups = {
    ...shortcuts,
    'On a key': selectedKeyShortcuts,
    'On the picture': pictureShortcuts,
  };
  return (
    <Modal title="Shortcuts" onClose={close}>
      <div className="shortcuts">
        {Object.entries(groups).map(([group, list]) => (
          <section key={group}>
            <h3 className="caption">{group}</h3>
            {list.map(({ label, keys }) => (
              <p key={label} className="switch-row">
                {label}
                <kbd>{keys}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
      <div className="actions">
        <aria.Button className="button" slot="close">
          Close
        </aria.Button>
      </div>
    </Modal>
  );
}

export function Dialogs() {
  const dialog = useEditor((state) => state.dialog);
  return dialog && (dialog === 'sheet' ? <SheetDialog /> : <ShortcutsDialog />);
}
