/**
 * Things of which a project or a person usually has one. Each entry is "words for the job: the products that do it".
 * A slash joins spellings of one name, an underscore stands for a space, and a star marks an everyday word. A plus
 * marks products that are often used side by side.
 */
export const PRODUCT_NAMES: string = `
deploy deployment host hosting server cloud infra infrastructure production platform app site 部署 托管 服务器 云 上线 平台 服务 应用:
  heroku *render fly.io/*fly/flyio *railway vercel netlify cloudflare/cloudflare_pages/cloudflare_workers github_pages
  aws/amazon_web_services gcp/google_cloud azure digitalocean/digital_ocean hetzner linode vultr ovh scaleway cloud_run
  app_engine elastic_beanstalk dokku coolify aliyun/alibaba_cloud/阿里云 tencent_cloud/腾讯云 huawei_cloud/华为云 volcengine/火山引擎 百度云;
orchestration orchestrate deploy cluster container 编排 部署 集群 容器: kubernetes/k8s *nomad docker_swarm openshift docker_compose;
container runtime 容器: docker podman containerd;
infra infrastructure provision iac 基础设施: terraform opentofu pulumi cloudformation cdk bicep;
provision configuration server 配置 运维: ansible *puppet *chef saltstack;
proxy reverse web server gateway front 反向 代理 网关: nginx *caddy traefik haproxy *envoy openresty httpd *kong apisix;
cdn asset static 加速 静态: cloudfront fastly akamai bunnycdn/bunny.net;
storage object file upload bucket blob 对象 存储 文件 上传: s3 gcs minio r2 backblaze *wasabi oss *cos qiniu/七牛/七牛云;
ci cd build pipeline continuous integration 持续 集成 流水线 构建: github_actions/gh_actions gitlab_ci circleci/circle_ci jenkins travis/travis_ci
  buildkite teamcity *drone *woodpecker azure_pipelines *bamboo 云效;
git source host repository 托管 仓库: github gitlab bitbucket gitea forgejo codeberg gitee/码云;
control source vcs 控制 管理: svn/subversion *mercurial *perforce;
database data main primary storage persistence 数据 数据库 主库 存储: postgresql/postgres/pg/pgsql mysql mariadb sqlite mongodb/mongo *oracle sql_server/mssql
  cockroachdb dynamodb *cassandra firestore couchdb tidb oceanbase planetscale 达梦;
warehouse analytics data olap 数仓 分析 数据: bigquery *snowflake redshift clickhouse databricks duckdb *doris starrocks *hive;
cache caching 缓存: redis memcached valkey *dragonfly hazelcast ehcache;
search index engine 搜索 检索 索引 引擎: elasticsearch opensearch meilisearch typesense algolia solr;
vector embedding search database 向量 检索: pinecone qdrant weaviate milvus pgvector *chroma lancedb faiss;
queue message messaging broker event bus mq async 消息 队列 异步 中间件: kafka rabbitmq rocketmq *pulsar nats sqs activemq redpanda kinesis;
job background task queue worker 任务 队列 异步: *celery django-q/django-q2 rq dramatiq *huey sidekiq resque bullmq *temporal;
workflow pipeline schedule scheduler orchestration dag 调度 任务: *airflow dagster *prefect *luigi dolphinscheduler xxl-job;
orm query database access 持久 持久层: prisma *drizzle typeorm sequelize knex kysely sqlalchemy peewee mybatis/mybatis-plus jpa *hibernate jooq gorm sqlc *diesel sqlx;
migration schema 迁移: flyway liquibase *alembic;
+ language backend server service 语言 后端 服务端 服务: *python java golang/*go *rust *ruby php kotlin scala *elixir c# c++ typescript/ts javascript/js *swift *dart haskell clojure *zig;
runtime server 运行时: node.js/nodejs/*node deno;
backend server service api web 后端 服务端 服务 接口: django *flask fastapi *rails *sinatra laravel symfony *express fastify koa nestjs hono spring_boot/springboot/*spring quarkus
  *gin *fiber *echo *chi actix axum *phoenix asp.net;
frontend ui web client app 前端 页面 界面: *react vue/vue.js/vuejs *angular svelte solidjs preact *ember htmx jquery;
frontend site web app ssr 前端 网站: next.js/nextjs nuxt *remix sveltekit astro gatsby;
mobile app client cross 移动端 客户端 跨端: react_native *flutter *ionic xamarin uni-app/uniapp *taro;
desktop app client 桌面 客户端: *electron tauri qt;
state store management 状态 管理: redux zustand mobx jotai *recoil pinia vuex;
fetch data 请求: swr tanstack_query/react_query rtk_query;
http request client call 请求: axios ky *fetch superagent;
http request client call 请求: *requests httpx aiohttp;
style styling css 样式: tailwind/tailwindcss *sass/scss styled-components/styled_components css_modules *emotion unocss *bootstrap;
component ui kit 组件 组件库: mui/material_ui antd/ant_design chakra mantine shadcn element_plus/element-plus/element_ui vuetify naive_ui arco vant;
chart graph plot 图表: echarts chart.js recharts highcharts d3 plotly matplotlib;
form 表单: formik react_hook_form;
validation validate schema 校验: zod *yup joi valibot ajv;
format formatter formatting 格式化: *black yapf autopep8;
backend database 后端: supabase firebase appwrite pocketbase *convex;
map 地图: google_maps mapbox *leaflet amap/高德 百度地图;
date 日期: moment.js/momentjs/*moment dayjs/day.js date-fns luxon;
bundle bundler build 打包 构建: webpack vite *rollup esbuild *parcel rspack rsbuild turbopack rolldown;
package manager dependency deps install 包 管理 管理器 依赖 安装: npm pnpm *yarn *bun cnpm;
package manager dependency deps install environment 包 管理 管理器 依赖 安装 环境: pip *poetry uv pipenv conda pdm *hatch;
build dependency 构建 依赖: *maven gradle bazel sbt;
build 构建: cmake *meson xmake;
monorepo workspace: turborepo nx lerna;
lint linter 检查: eslint *biome oxlint tslint;
lint linter 检查: *ruff flake8 pylint;
check checker 检查: mypy pyright;
test unit runner 测试 单测 单元: *jest vitest *mocha *jasmine ava;
test unit runner 测试 单测 单元: pytest unittest;
test unit runner 测试 单测 单元: rspec minitest;
test unit runner 测试 单测 单元: junit testng *spock;
test browser e2e end 测试 端到端 浏览器: *playwright *cypress *selenium puppeteer webdriverio;
api protocol endpoint service call 接口 协议 通信 调用: restful/*rest graphql grpc trpc *soap *thrift dubbo;
auth login sign sso identity user 登录 认证 鉴权: auth0 *clerk okta keycloak cognito firebase_auth nextauth/auth.js supertokens;
password hash 密码 哈希 加密: bcrypt argon2/argon2id scrypt pbkdf2;
secret 密钥: *vault *doppler secrets_manager sops infisical;
config configuration registry discovery 配置 注册 中心: nacos *consul *eureka etcd zookeeper;
flag feature toggle 开关: launchdarkly *unleash flagsmith growthbook;
payment pay billing checkout charge card subscription 支付 收款: *stripe *paddle braintree adyen mollie lemon_squeezy chargebee;
email mail send deliver transactional 邮件 发送: sendgrid mailgun *postmark ses *resend mandrill brevo;
sms text send 短信: twilio vonage messagebird 云片;
error crash exception report tracking tracker 错误 异常 上报 崩溃: *sentry bugsnag rollbar honeybadger crashlytics bugly;
monitoring monitor metric observability apm 监控 指标: datadog new_relic prometheus dynatrace *honeycomb zabbix skywalking victoriametrics;
log logging 日志: splunk *loki elk graylog papertrail;
log logging logger 日志: pino *winston *bunyan;
log logging logger 日志: *zap slog logrus zerolog;
log logging logger 日志: logback log4j/log4j2;
log logging logger 日志: loguru structlog;
alert page paging call 告警 值班: pagerduty opsgenie;
analytics event tracking 埋点 统计 分析: google_analytics/ga4 mixpanel *amplitude posthog *plausible matomo umami 神策 友盟;
dashboard bi report 报表 看板: metabase *looker *tableau *superset power_bi redash 帆软;
documentation site blog static generator publish 文档 博客: mkdocs docusaurus *sphinx vitepress *hugo jekyll hexo eleventy gitbook;
cms content site blog 内容 博客: wordpress contentful strapi *sanity drupal directus;
shop store storefront 商城: shopify woocommerce magento 有赞;
model train training deep learning 模型 训练: pytorch tensorflow jax paddlepaddle;
dataframe data 数据: pandas polars;
game engine 游戏 引擎: *unity *unreal godot cocos;
ticket issue task track tracker tracking bug backlog 需求 任务 管理 缺陷 工单: jira *linear *asana trello clickup youtrack redmine github_issues 禅道 tapd teambition;
chat talk message communication 沟通 聊天 聊 办公: *slack microsoft_teams/ms_teams *discord mattermost zulip dingtalk/钉钉 feishu/*lark/飞书 wecom/企业微信/企微;
note wiki documentation knowledge 笔记 文档 知识库: *notion *confluence *obsidian evernote/印象笔记 logseq onenote yuque/语雀;
design mockup 设计 设计稿 原型: figma *sketch penpot mastergo 蓝湖 墨刀;
crm customer sales lead 客户: salesforce hubspot pipedrive;
accounting books invoice 记账 财务: quickbooks xero freshbooks 金蝶 用友;
editor ide edit 编辑器: vscode/vs_code/visual_studio_code vim neovim/nvim emacs *zed *helix sublime_text intellij webstorm pycharm;
shell 终端: bash zsh *fish nushell powershell;
terminal 终端: iterm/iterm2 alacritty wezterm ghostty *kitty;
+ os operating machine laptop computer desktop distro 电脑 操作系统: macos/mac/macbook *windows ubuntu debian *fedora arch_linux nixos centos;
+ browser browse 浏览器: chrome firefox *safari;
phone 手机: iphone google_pixel/*pixel samsung/三星 oneplus xiaomi/小米 oppo *vivo;
password manager 密码: 1password bitwarden lastpass keepass;
indent indentation 缩进: *tabs/*tab/制表符 *spaces/空格;
naming case 命名: camelcase/camel_case/驼峰 snake_case/下划线 kebab-case pascalcase;
quote string 引号 字符串: single_quotes/单引号 double_quotes/双引号;
licence license licensed 协议 许可证 开源: mit apache-2.0/apache_2.0 gpl agpl bsd mpl;
theme mode 主题 模式: dark_mode/dark_theme/深色/暗色 light_mode/light_theme/浅色/亮色;
unit measurement 单位: *metric/公制 *imperial/英制;
+ language answer 语言 回答: english/英文/英语 chinese/中文 spanish/西班牙语 french/法语 german/德语 japanese/日语/日文 portuguese italian dutch korean/韩语`;
