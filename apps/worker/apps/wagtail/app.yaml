title: Wagtail
install: { pip: requirements.txt }
seed: python seed.py
start: waitress-serve --listen=127.0.0.1:$PORT museum.wsgi:application
restore: { sqlite: db.sqlite3 }
cookies: { sessionid: tandem-admin-session }
state:
  sqlite: db.sqlite3
  collections:
    # A page's content is that of its newest revision, as the editor shows it. While visitors still
    # see an older one, `published` has that.
    pages: >
      select p.id, t.model as type, p.draft_title as title,
        (select id from wagtailcore_page where path = substr(p.path, 1, length(p.path) - 4)) as parent,
        substr(p.path, -4) as position, p.live as "live [bool]",
        p.has_unpublished_changes as "draft [bool]", p.locked as "locked [bool]",
        p.alias_of_id as aliasOf,
        json_extract(r.content, '$.slug') as slug,
        json_extract(r.content, '$.seo_title') as titleTag,
        json_extract(r.content, '$.search_description') as description,
        json_extract(r.content, '$.show_in_menus') as "inMenus [bool]",
        json_extract(r.content, '$.go_live_at') as goesLive,
        json_extract(r.content, '$.expire_at') as expires,
        json_extract(r.content, '$.body') as body,
        json_extract(r.content, '$.author') as author,
        json_extract(r.content, '$.image') as image,
        json_extract(r.content, '$.date') as date,
        json_extract(r.content, '$.room') as room,
        json_extract(r.content, '$.places') as places,
        (select json_group_object(key, value) from wagtailcore_revision v, json_each(v.content)
          where v.id = p.live_revision_id and p.live and p.has_unpublished_changes
            and key in ('title', 'slug', 'body', 'author', 'image', 'date', 'room', 'places')
        ) as "published [json]"
      from wagtailcore_page p
        join django_content_type t on t.id = p.content_type_id
        left join wagtailcore_revision r on r.id = p.latest_revision_id
      order by p.id
    restrictions: >
      select id, page_id as page, restriction_type as type, password,
        (select json_group_array(group_id) from wagtailcore_pageviewrestriction_groups
          where pageviewrestriction_id = r.id) as "groups [json]"
      from wagtailcore_pageviewrestriction r
    comments: >
      select id, page_id as page, text, resolved_at is not null as "resolved [bool]"
      from wagtailcore_comment
    submissions: select id, object_id as page, status from wagtailcore_workflowstate
    authors: select id, name, job_title as jobTitle, email from museum_author
    images: >
      select id, title, description, file, collection_id as collection,
        json_array(focal_point_x, focal_point_y, focal_point_width, focal_point_height)
          as "focalPoint [json]",
        (select json_group_array(name) from (
          select g.name from taggit_taggeditem x
            join taggit_tag g on g.id = x.tag_id
            join django_content_type t on t.id = x.content_type_id
          where t.model = 'image' and x.object_id = i.id order by 1
        )) as "tags [json]"
      from wagtailimages_image i
    documents: >
      select id, title, file, collection_id as collection,
        (select json_group_array(name) from (
          select g.name from taggit_taggeditem x
            join taggit_tag g on g.id = x.tag_id
            join django_content_type t on t.id = x.content_type_id
          where t.model = 'document' and x.object_id = d.id order by 1
        )) as "tags [json]"
      from wagtaildocs_document d
    collections: >
      select id, name,
        (select id from wagtailcore_collection where path = substr(c.path, 1, length(c.path) - 4))
          as parent,
        (select restriction_type from wagtailcore_collectionviewrestriction
          where collection_id = c.id) as restriction
      from wagtailcore_collection c
    redirects: >
      select id, old_path as path, redirect_page_id as page, redirect_link as link, site_id as site,
        is_permanent as "permanent [bool]", automatically_created as "automatic [bool]"
      from wagtailredirects_redirect
    users: >
      select id, username, password, first_name as firstName, last_name as lastName, email,
        is_active as "active [bool]", is_superuser as "administrator [bool]",
        (select json_group_array(group_id) from
          (select group_id from auth_user_groups where user_id = u.id order by 1)
        ) as "groups [json]"
      from auth_user u
    preferences: >
      select user_id as id, preferred_language, current_time_zone, theme, density, contrast, avatar,
        keyboard_shortcuts, submitted_notifications, approved_notifications, rejected_notifications,
        updated_comments_notifications
      from wagtailusers_userprofile join auth_user u on u.id = user_id where username = 'admin'
    groups: >
      select id, name,
        (select json_group_array(permission) from (
          select permission_id as permission from auth_group_permissions where group_id = g.id
          union select permission_id || ' on page ' || page_id
            from wagtailcore_grouppagepermission where group_id = g.id
          union select permission_id || ' on collection ' || collection_id
            from wagtailcore_groupcollectionpermission where group_id = g.id
          order by 1
        )) as "permissions [json]"
      from auth_group g
    sites: >
      select id, hostname, port, site_name as name, root_page_id as root,
        is_default_site as "default [bool]"
      from wagtailcore_site
    workflows: >
      select id, name, active as "active [bool]",
        (select json_group_array(task_id) from wagtailcore_workflowtask where workflow_id = w.id)
          as "tasks [json]",
        (select json_group_array(page_id) from wagtailcore_workflowpage where workflow_id = w.id)
          as "pages [json]"
      from wagtailcore_workflow w
    workflowTasks: >
      select id, name, active as "active [bool]",
        (select json_group_array(group_id) from wagtailcore_groupapprovaltask_groups
          where groupapprovaltask_id = t.id) as "groups [json]"
      from wagtailcore_task t
    apiTokens: select id, name, user_id as user, revoked_at as revoked from wagtailcore_apitoken
