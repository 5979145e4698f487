import * as aria from 'react-aria-components';
import { type Phrase, t } from '../../words';
import { Modal } from '../controls/basic';
import { shortcuts } from '../shortcuts';

const groups: Partial<Record<Phrase, { label: Phrase; keys: string }[]>> = {
  ...shortcuts,
  'On a key or a marker': [
    { label: 'Move', keys: '← →' },
    { label: 'Edit', keys: 'Enter' },
    { label: 'Remove', keys: 'Delete' },
  ],
  'On the picture': [
    { label: 'Read a pixel', keys: '← ↑ ↓ →' },
    { label: 'Pan or orbit', keys: 'Shift+← →' },
    { label: 'Pan in 3D', keys: 'Alt+Shift+← →' },
    { label: 'Play from there', keys: 'Enter' },
  ],
};

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Modal title={t('Shortcuts')} isWide onClose={onClose}>
      <div className="shortcuts">
        {Object.entries(groups).map(([group, list]) => (
          <section key={group}>
            <h3 className="caption">{t(group as Phrase)}</h3>
            {list.map(({ label, keys }) => (
              <p key={label} className="switch-row">
                {t(label)}
                <kbd>{keys}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
      <div className="actions">
        <aria.Button className="button" slot="close">
          {t('Close')}
        </aria.Button>
      </div>
    </Modal>
  );
}
