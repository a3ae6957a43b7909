import './service/no-eval.ts';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/fields.css';
import './styles/overlays.css';
import './styles/layout.css';
import './styles/lists.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { stayConnected } from './service/live.ts';
import { queryClient } from './service/read.ts';
import { App } from './shell/app.tsx';
import { applyAppearance } from './shell/appearance.ts';

applyAppearance();
stayConnected();
createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
