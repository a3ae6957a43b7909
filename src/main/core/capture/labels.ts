import { anyOf, flatten } from '../prose/patterns.ts';

/**
 * A fact replaces the one with its key unjudged. So a key is given only where there can be one value,
 * and the whole statement says nothing but that value.
 */
const KEYS: Record<string, RegExp> = {
  name: anyOf(/^my name is \S+(?: \S+)?$/, /^我的名字[是叫]\p{L}{1,4}$/u),
  home: anyOf(/^i (?:now )?live in (?!an? |the )\S+(?: now)?$/, /^我(?:现在)?住在\p{L}{2,3}$/u),
  timezone: anyOf(/^my time ?zone is \S+$/, /^我的?时区是 ?[^\s,]+$/),
  editor: anyOf(/^my editor is \S+(?: code)?$/, /^我的编辑器是 ?[a-z ]+$/),
  shell: anyOf(/^my shell is \S+$/, /^我的 ?shell ?是 ?[a-z]+$/),
  'default-branch': anyOf(
    /^(?:the|our) default branch (?:here )?is \S+$/,
    /^(?:我们的?|这个仓库的?)?(?:默认|主)分支[是叫] ?[\w-]+$/,
  ),
  'package-manager': anyOf(
    /^(?:the|our) package manager (?:here )?is \S+$/,
    /^(?:我们的?|这个项目的?)?包管理器(?:是|用的?是?) ?[a-z]+$/,
  ),
};

const TOPICS: Record<string, RegExp> = {
  database: anyOf(
    /\b(?:database|db|sql\w*|postgres\w*|mysql|mongo\w*|redis|schema|migrations?|orm)\b/,
    /数据库|[建分改]表|字段|主库|从库|数仓/,
  ),
  testing: anyOf(
    /\b(?:tests?|testing|e2e|pytest|vitest|jest|coverage|mocks?)\b/,
    /单测|测试(?!环境|出身)|用例|覆盖率/,
  ),
  deployment: anyOf(
    /\b(?:deploy\w*|prod|production|staging|docker\w*|kubernetes|k8s|ci|releases?)\b/,
    /部署|上线|发版|发布|线上|生产|镜像|流水线/,
  ),
  git: anyOf(/\b(?:git|commits?|branch(?:es)?|rebase|prs?|pull requests?)\b/, /分支|提交信息|合并请求/),
  api: anyOf(/\b(?:apis?|endpoints?|webhooks?|graphql|grpc)\b/, /接口|回调/),
  ui: anyOf(/\b(?:ui|css|frontend|components?|tailwind|fonts?|icons?)\b/, /前端|组件|样式|页面|字体|图标/),
  style: anyOf(
    /\b(?:naming|indent\w*|lint\w*|formatt\w+|semicolons?|camelcase|snake_case|kebab-case)\b/,
    /命名|缩进|注释|格式化|驼峰/,
  ),
  security: anyOf(
    /\b(?:auth|oauth|authentication|secrets?|encrypt\w+|jwt|sso|compliance)\b/,
    /鉴权|加密|密钥|脱敏|合规/,
  ),
  health: anyOf(
    /\b(?:allerg\w+|intoleran\w+|diabet\w+|asthma|migraines?|medication|surgery|pregnant)\b/,
    /过敏|不耐受|手术|怀孕|血压|糖尿病|哮喘|慢性/,
  ),
  food: anyOf(
    /\b(?:vegan|vegetarian|eat|cook|gluten|kosher|halal|coffee)\b/,
    /吃素|不吃|清真|口味|做饭|咖啡/,
  ),
  family: anyOf(
    /\b(?:wife|husband|daughter|son|kids?|mum|mom|dad|my partner)\b/,
    /老婆|老公|女儿|儿子|孩子|我[爸妈]/,
  ),
  travel: anyOf(
    /\b(?:travel\w*|flights?|flying|hotels?|passport|airport)\b/,
    /旅[行游]|航班|飞机|酒店|护照|高铁/,
  ),
};

const MOST_TAGS = 3;

function matching(patterns: Record<string, RegExp>, text: string): string[] {
  const flat = flatten(text);
  return Object.keys(patterns).filter((name) => patterns[name]!.test(flat));
}

export function keyOf(text: string): string | undefined {
  return matching(KEYS, text)[0];
}

export function tagsOf(text: string): string[] {
  return matching(TOPICS, text).slice(0, MOST_TAGS);
}
