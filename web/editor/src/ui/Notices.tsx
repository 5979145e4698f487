import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react';
import * as aria from 'react-aria-components';
import { dismiss, useNotices } from '../state/notices';
import { t } from '../words';
import { IconButton } from './controls/basic';

const icons = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notices() {
  const notices = useNotices((state) => state.notices);
  return (
    // In the top layer, it can be read and pressed while a pop-up is open.
    <div className="notices" role="log" aria-label={t('Messages')} data-react-aria-top-layer>
      {notices.map((notice) => {
        const { tone, title, detail, actions = [] } = notice;
        const Icon = icons[tone];
        return (
          <div key={title} className={`notice ${tone}`}>
            <Icon />
            <div>
              <strong>{title}</strong>
              {detail && <p>{detail}</p>}
              {actions.map(({ label, run }) => (
                <aria.Button
                  key={label}
                  className="button"
                  onPress={() => {
                    dismiss(notice);
                    run();
                  }}
                >
                  {label}
                </aria.Button>
              ))}
            </div>
            <IconButton icon={X} label={t('Dismiss')} onPress={() => dismiss(notice)} />
          </div>
        );
      })}
    </div>
  );
}
