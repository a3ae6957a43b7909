import { isLoopback } from './loopback.ts';

export interface Preset {
  id: string;
  label: string;
  upstream: string;
  /** What this provider's clients expect at the end of their base URL. */
  suffix: string;
  /** The model runs on this machine, so its connections are private by default. */
  local?: boolean;
}

export const PRESETS: readonly Preset[] = [
  { id: 'openai', label: 'OpenAI', upstream: 'https://api.openai.com', suffix: '/v1' },
  { id: 'anthropic', label: 'Anthropic', upstream: 'https://api.anthropic.com', suffix: '' },
  { id: 'gemini', label: 'Google Gemini', upstream: 'https://generativelanguage.googleapis.com', suffix: '' },
  { id: 'openrouter', label: 'OpenRouter', upstream: 'https://openrouter.ai/api', suffix: '/v1' },
  { id: 'mistral', label: 'Mistral', upstream: 'https://api.mistral.ai', suffix: '/v1' },
  { id: 'groq', label: 'Groq', upstream: 'https://api.groq.com/openai', suffix: '/v1' },
  { id: 'xai', label: 'xAI', upstream: 'https://api.x.ai', suffix: '/v1' },
  { id: 'deepseek', label: 'DeepSeek', upstream: 'https://api.deepseek.com', suffix: '/v1' },
  {
    id: 'qwen',
    label: 'Qwen (通义千问)',
    upstream: 'https://dashscope.aliyuncs.com/compatible-mode',
    suffix: '/v1',
  },
  { id: 'kimi', label: 'Kimi (月之暗面)', upstream: 'https://api.moonshot.cn', suffix: '/v1' },
  { id: 'zhipu', label: 'Zhipu GLM (智谱)', upstream: 'https://open.bigmodel.cn/api/paas', suffix: '/v4' },
  {
    id: 'doubao',
    label: 'Doubao (火山方舟)',
    upstream: 'https://ark.cn-beijing.volces.com/api',
    suffix: '/v3',
  },
  {
    id: 'siliconflow',
    label: 'SiliconFlow (硅基流动)',
    upstream: 'https://api.siliconflow.cn',
    suffix: '/v1',
  },
  { id: 'ollama', label: 'Ollama', upstream: 'http://127.0.0.1:11434', suffix: '', local: true },
  { id: 'lmstudio', label: 'LM Studio', upstream: 'http://127.0.0.1:1234', suffix: '/v1', local: true },
];

/** The preset whose server an upstream address names, whatever its path. */
export function presetOf(upstream: string): Preset | undefined {
  const url = URL.parse(upstream);
  if (url && isLoopback(url)) url.hostname = '127.0.0.1';
  return PRESETS.find((preset) => new URL(preset.upstream).origin === url?.origin);
}
